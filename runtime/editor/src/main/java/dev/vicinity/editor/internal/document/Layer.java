package dev.vicinity.editor.internal.document;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.text.Cells;
import dev.vicinity.authoring.text.LayerText;
import dev.vicinity.record.Transform;

/** One layer of the map, and the folder that has its files. */
public record Layer(LayerText settings, String folder, Cells cells) {
    public String name() {
        return settings.name();
    }

    public String fileOf(Cells.Index cell) {
        return folder + "/" + ExportFolder.fileOf(cells.keyOf(cell));
    }

    /** The file in which a root belongs. */
    public String fileOf(Transform root) {
        return fileOf(cells.at(root.x(), root.y(), root.z()));
    }

    /** Metres across the ground from a place to the cell of one of its files. */
    public double distanceTo(String file, double x, double z) {
        return cells.distance(Layers.indexOf(file), x, z);
    }

    public String settingsFile() {
        return folder + "/" + ExportFolder.LAYER;
    }
}
