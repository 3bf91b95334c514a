package dev.vicinity.internal.asset;

import com.jme3.asset.AssetManager;
import com.jme3.export.Savable;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.export.binary.BinaryImporter;
import com.jme3.scene.Spatial;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A game's own spatial as a string of bytes, by jME's serialisation. Its own transform is left out. */
public final class Serialised {
    private Serialised() {}

    /** Refuses, by name, a spatial that would not come back whole. */
    public static String checked(Spatial spatial, AssetManager assets) {
        try {
            Set<String> written = new TreeSet<>();
            String data = write(spatial, written);
            // jME logs a part that fails to load, and goes on without it.
            Set<String> readBack = new HashSet<>();
            write(read(data, assets), readBack);
            written.removeAll(readBack);
            if (!written.isEmpty()) {
                throw new InputException(String.join(" and ", written) + " cannot be read back");
            }
            return data;
        } catch (RuntimeException e) {
            String cause = Objects.requireNonNullElse(e.getMessage(), e.toString());
            throw new InputException(
                    "the spatial " + Values.describe(spatial.getName()) + " cannot be stored: " + cause);
        }
    }

    public static String write(Spatial spatial) {
        return write(spatial, new HashSet<>());
    }

    public static Spatial read(String data, AssetManager assets) {
        BinaryImporter importer = new BinaryImporter();
        importer.setAssetManager(assets);
        try {
            if (importer.load(data.getBytes(StandardCharsets.ISO_8859_1)) instanceof Spatial spatial) {
                return spatial;
            }
            throw new InputException("jME cannot read it back");
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static String write(Spatial spatial, Set<String> classesSeen) {
        BinaryExporter exporter = new BinaryExporter() {
            @Override
            public int processBinarySavable(@Nullable Savable object) throws IOException {
                if (object != null && classesSeen.add(object.getClass().getName()) && !canBeMade(object.getClass())) {
                    throw new InputException(object.getClass().getName() + " has no constructor without arguments");
                }
                return super.processBinarySavable(object);
            }
        };
        com.jme3.math.Transform placed = spatial.getLocalTransform().clone();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            spatial.setLocalTransform(com.jme3.math.Transform.IDENTITY);
            exporter.save(spatial, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        } finally {
            spatial.setLocalTransform(placed);
        }
        return bytes.toString(StandardCharsets.ISO_8859_1);
    }

    private static boolean canBeMade(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors()).anyMatch(each -> each.getParameterCount() == 0);
    }
}
