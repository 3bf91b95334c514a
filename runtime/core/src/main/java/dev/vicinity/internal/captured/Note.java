package dev.vicinity.internal.captured;

import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.export.Savable;
import com.jme3.math.Vector3f;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** State of an object that jME's serialisation leaves out. The class's name is part of the file format. */
public final class Note implements Savable {
    private @Nullable Savable target;
    private @Nullable Savable subject;
    private String[] words = {};
    private double[] numbers = {};

    /** For jME's reader. */
    public Note() {}

    Note(Savable target, List<String> words, double... numbers) {
        this.target = target;
        this.words = words.toArray(String[]::new);
        this.numbers = numbers;
    }

    @Nullable
    Savable target() {
        return target;
    }

    /** Names a second object, such as the spatial of a wheel. */
    Note about(@Nullable Savable other) {
        subject = other;
        return this;
    }

    @Nullable
    Savable subject() {
        return subject;
    }

    String word(int index) {
        return index < words.length ? words[index] : "";
    }

    double number(int index) {
        return index < numbers.length ? numbers[index] : 0;
    }

    float[] floats() {
        float[] floats = new float[numbers.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) numbers[i];
        }
        return floats;
    }

    Vector3f vector(int first) {
        return new Vector3f((float) number(first), (float) number(first + 1), (float) number(first + 2));
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        OutputCapsule out = exporter.getCapsule(this);
        out.write(target, "target", null);
        out.write(subject, "subject", null);
        out.write(words, "words", null);
        out.write(numbers, "numbers", null);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        InputCapsule in = importer.getCapsule(this);
        target = in.readSavable("target", null);
        subject = in.readSavable("subject", null);
        words = in.readStringArray("words", words);
        numbers = in.readDoubleArray("numbers", numbers);
    }
}
