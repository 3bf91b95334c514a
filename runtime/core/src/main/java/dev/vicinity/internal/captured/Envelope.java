package dev.vicinity.internal.captured;

import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.export.Savable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The root of a stored spatial or part. The class's name is part of the file format. */
public final class Envelope implements Savable {
    private @Nullable Savable content;
    private List<Note> notes = List.of();
    private Collection<PartName> names = List.of();

    /** For jME's reader. */
    public Envelope() {}

    /** {@code names} is filled while the content is written. */
    Envelope(Savable content, List<Note> notes, Collection<PartName> names) {
        this.content = content;
        this.notes = notes;
        this.names = names;
    }

    @Nullable
    Savable content() {
        return content;
    }

    List<Note> notes() {
        return notes;
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        OutputCapsule out = exporter.getCapsule(this);
        out.write(content, "content", null);
        out.write(notes.toArray(Savable[]::new), "notes", null);
        out.write(names.toArray(Savable[]::new), "parts", null);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        InputCapsule in = importer.getCapsule(this);
        in.readSavableArray("parts", null);
        if (Reading.replaceNames(importer)) {
            content = in.readSavable("content", null);
            notes = Arrays.stream(in.readSavableArray("notes", new Savable[0]))
                    .map(Note.class::cast)
                    .toList();
        }
    }
}
