package dev.vicinity.internal.asset;

import com.jme3.asset.AssetManager;
import com.jme3.export.Savable;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.export.binary.BinaryImporter;
import com.jme3.scene.Spatial;
import com.jme3.texture.Image;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A game's own spatial as bytes, by jME's serialisation. Its own transform is left out. */
public final class Serialised {
    /** Classes of scene data, jME's and ours. Any other must be allowed, since players pass files around. */
    private static final Pattern PLAIN_DATA = Pattern.compile(
            "com\\.jme3\\.(scene|material|math|bounding|light|texture|asset|shader|anim|animation|effect|util|collision)\\.[\\w.$]+"
                    + "|dev\\.vicinity\\.internal\\.pose\\.\\w+");

    private final AssetManager assets;
    private final LentBlanks lentBlanks;
    private final Set<String> allowed = ConcurrentHashMap.newKeySet();

    Serialised(AssetManager assets, LentBlanks lentBlanks) {
        this.lentBlanks = lentBlanks;
        this.assets = AssetNames.confined(assets);
    }

    public void allow(Class<?> type) {
        allowed.add(type.getName());
    }

    /** Refuses, by name, a spatial that would not come back whole. Its classes are allowed from now on. */
    public Blob checked(Spatial spatial) {
        try {
            Set<String> written = new TreeSet<>();
            Blob data = write(spatial, written);
            // jME logs a part that fails to load, and goes on without it.
            Set<String> readBack = new HashSet<>();
            allowed.addAll(written);
            write(read(data), readBack);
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

    public Blob write(Spatial spatial) {
        Set<String> written = new HashSet<>();
        Blob data = write(spatial, written);
        allowed.addAll(written);
        return data;
    }

    public Spatial read(Blob data) {
        byte[] bytes = data.bytes();
        for (String type : J3o.check(bytes)) {
            if (!allowed.contains(type) && !PLAIN_DATA.matcher(type).matches()) {
                throw new InputException("a stored spatial holds the class " + type
                        + ", which the game has not allowed (Vicinity.allow)");
            }
        }
        BinaryImporter importer = new BinaryImporter();
        importer.setAssetManager(assets);
        try {
            if (importer.load(bytes) instanceof Spatial spatial) {
                // jME reads local transforms, and leaves the world's as if they were up to date.
                spatial.forceRefresh(true, true, false);
                return spatial;
            }
            throw new InputException("jME cannot read it back");
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private Blob write(Spatial spatial, Set<String> classesSeen) {
        BinaryExporter exporter = new BinaryExporter() {
            @Override
            public int processBinarySavable(@Nullable Savable object) throws IOException {
                if (object != null && classesSeen.add(object.getClass().getName()) && !canBeMade(object.getClass())) {
                    throw new InputException(object.getClass().getName() + " has no constructor without arguments");
                }
                if (object instanceof Image image) {
                    lentBlanks.decode(image);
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
        return new Blob(bytes.toByteArray());
    }

    private static boolean canBeMade(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors()).anyMatch(each -> each.getParameterCount() == 0);
    }
}
