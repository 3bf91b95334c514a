package dev.vicinity.benchmarks.content;

import com.jme3.export.binary.BinaryExporter;
import com.jme3.export.binary.BinaryImporter;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.DeflaterInputStream;

/**
 * One j3o per cell, in its fastest form. An entity is a bare geometry, saved with no mesh, material or bounds; one string
 * on the cell says which shared model each gets. Files are read directly, past the asset manager's cache and its cloning.
 */
public final class J3oCells {
    private static final String MODELS = "models";

    private J3oCells() {}

    /** Returns the size of all files. */
    public static long write(Land land, Path folder) throws IOException {
        Files.createDirectories(land.j3oFolder(folder));
        long bytes = 0;
        for (int cell = 0; cell < land.cells(); cell++) {
            Node node = new Node("cell " + cell);
            StringBuilder models = new StringBuilder();
            land.props(cell).forEach(prop -> node.attachChild(spatial(prop, models)));
            node.setUserData(MODELS, models.toString());
            Path file = file(land, folder, cell);
            new BinaryExporter().save(node, file.toFile());
            bytes += Files.size(file);
        }
        return bytes;
    }

    /** The size that the written files would have if each were deflated, as in a jar. */
    public static long deflatedSize(Land land, Path folder) throws IOException {
        long bytes = 0;
        for (int cell = 0; cell < land.cells(); cell++) {
            try (InputStream deflated = new DeflaterInputStream(Files.newInputStream(file(land, folder, cell)))) {
                bytes += deflated.transferTo(OutputStream.nullOutputStream());
            }
        }
        return bytes;
    }

    public static Node read(Land land, Path folder, int cell) {
        try {
            Node node = (Node) new BinaryImporter().load(Files.readAllBytes(file(land, folder, cell)));
            dress(node, node.getUserData(MODELS), 0);
            return node;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path file(Land land, Path folder, int cell) {
        return land.j3oFolder(folder).resolve(cell + ".j3o");
    }

    private static Spatial spatial(Prop prop, StringBuilder models) {
        models.append(prop.model());
        Spatial spatial = new Geometry(prop.name());
        if (prop.isGroup()) {
            Node group = new Node(prop.name());
            group.attachChild(new Geometry(""));
            prop.children().forEach(child -> group.attachChild(spatial(child, models)));
            group.addControl(new Timer());
            spatial = group;
        }
        prop.place(spatial);
        spatial.setUserData("owner", prop.owner());
        spatial.setUserData("health", prop.health());
        return spatial;
    }

    /** Returns where in the string of models the next geometry is. */
    private static int dress(Node node, String models, int first) {
        int next = first;
        for (Spatial child : node.getChildren()) {
            if (child instanceof Geometry geometry) {
                Models.dress(geometry, models.charAt(next++) - '0');
            } else {
                next = dress((Node) child, models, next);
            }
        }
        return next;
    }
}
