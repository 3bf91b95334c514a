package dev.vicinity.internal.captured;

import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.export.Savable;
import com.jme3.material.MatParam;
import com.jme3.scene.UserData;
import dev.vicinity.record.InputException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One thing that the game has added to or changed in an entity's model. The class's name is part of the file format. */
public final class ModelEdit implements Savable {
    /** The model that it was made to. */
    String model = "";

    /** One of the {@link ModelNames}. */
    String subject = "";

    /** One of the {@link ModelProperties}. */
    String property = "";

    /** Null for what was taken away. */
    @Nullable
    Object value;

    /** For jME's reader. */
    public ModelEdit() {}

    ModelEdit(String model, String subject, String property, @Nullable Object value) {
        this.model = model;
        this.subject = subject;
        this.property = property;
        this.value = value;
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        if (value instanceof MatParam param
                && (param.getValue() instanceof float[] || param.getValue() instanceof int[])) {
            throw new InputException("jME cannot write the material parameter " + param.getName());
        }
        OutputCapsule out = exporter.getCapsule(this);
        out.write(model, "model", "");
        out.write(subject, "subject", "");
        out.write(property, "property", "");
        out.write(
                value == null || value instanceof Savable
                        ? (Savable) value
                        : new UserData(UserData.getObjectType(value), value),
                "value",
                null);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        InputCapsule in = importer.getCapsule(this);
        model = in.readString("model", "");
        subject = in.readString("subject", "");
        property = in.readString("property", "");
        Savable stored = in.readSavable("value", null);
        value = stored instanceof UserData data ? data.getValue() : stored;
    }
}
