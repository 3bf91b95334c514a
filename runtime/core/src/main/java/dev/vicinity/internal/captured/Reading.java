package dev.vicinity.internal.captured;

import com.jme3.asset.AssetManager;
import com.jme3.export.JmeImporter;
import com.jme3.export.Savable;
import com.jme3.export.binary.BinaryImporter;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of jME's reader, in which the names of parts give the shared objects themselves. */
final class Reading {
    /** The objects that the reader has made, by id. It cannot be subclassed, and has no other way to be handed one. */
    private static final Field MADE = madeObjects();

    /** jME makes the envelope, and so cannot be made to pass it anything. */
    private static final ThreadLocal<@Nullable Reading> CURRENT = new ThreadLocal<>();

    private final Function<String, Savable> parts;
    private @Nullable RuntimeException failure;

    private Reading(Function<String, Savable> parts) {
        this.parts = parts;
    }

    /** The bytes of releases that had no envelope get one. */
    static Envelope read(byte[] bytes, AssetManager assets, Function<String, Savable> parts) {
        Reading outer = CURRENT.get();
        Reading reading = new Reading(parts);
        BinaryImporter importer = new BinaryImporter();
        importer.setAssetManager(assets);
        CURRENT.set(reading);
        try {
            Savable root = importer.load(bytes);
            if (reading.failure != null) {
                throw reading.failure;
            }
            if (root == null) {
                throw new InputException("jME cannot read it back");
            }
            return root instanceof Envelope envelope ? envelope : new Envelope(root, List.of(), List.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        } finally {
            CURRENT.set(outer);
        }
    }

    /** Returns whether all parts could be had. jME would only log an exception. */
    @SuppressWarnings("unchecked")
    static boolean replaceNames(JmeImporter importer) {
        Reading reading = CURRENT.get();
        if (reading == null) {
            return false;
        }
        try {
            ((Map<Integer, Savable>) MADE.get(importer))
                    .replaceAll((id, made) -> made instanceof PartName part ? reading.parts.apply(part.name()) : made);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        } catch (RuntimeException e) {
            reading.failure = e;
        }
        return reading.failure == null;
    }

    private static Field madeObjects() {
        try {
            Field field = BinaryImporter.class.getDeclaredField("contentTable");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
