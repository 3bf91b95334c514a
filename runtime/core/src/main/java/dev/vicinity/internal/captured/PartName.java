package dev.vicinity.internal.captured;

import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.Savable;
import java.io.IOException;

/** Is written in place of a shared object. The class's name is part of the file format. */
public final class PartName implements Savable {
    private String name = "";

    /** For jME's reader. */
    public PartName() {}

    PartName(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        exporter.getCapsule(this).write(name, "name", "");
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        name = importer.getCapsule(this).readString("name", "");
    }
}
