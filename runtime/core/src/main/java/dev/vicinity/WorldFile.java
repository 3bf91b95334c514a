package dev.vicinity;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetManager;
import dev.vicinity.info.WorldInfo;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.Pictures;
import dev.vicinity.internal.inspect.DensityMap;
import dev.vicinity.internal.inspect.Inspection;
import dev.vicinity.internal.json.Exporter;
import dev.vicinity.internal.match.WorldScan;
import dev.vicinity.record.DamagedFileException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Looks into a world file without streaming it. Each call reads it a cell at a time. */
public final class WorldFile implements AutoCloseable {
    private final Path path;
    private final ContentFile file;

    /** Refuses a file that is missing, cut off, of another kind or of a newer version. */
    public WorldFile(Path path) {
        this.path = path;
        this.file = new ContentFile(path, FileKind.WORLD);
    }

    /** The hash by which saves name this world, in hexadecimal. */
    public String contentHash() {
        return file.header().contentHash();
    }

    /** The content hashes of its earlier releases, oldest first. A save of any of them can be restored in it. */
    public List<String> ancestors() {
        return List.copyOf(
                WorldScan.lineageOf(file).without(contentHash()).nextIds().keySet());
    }

    /** Its faults are the cells that cannot be read. */
    public WorldInfo info() throws IOException {
        return Inspection.of(file, Files.size(path), false, null);
    }

    /** As {@link #info()}, and weighs the art that it names. Each model is loaded and let go, and no texture decoded. */
    public WorldInfo info(AssetManager assets) throws IOException {
        return Inspection.of(file, Files.size(path), false, requireNonNull(assets, "assets"));
    }

    /** As {@link #info()}, and holds the manifest, the index of ids and the content hash against the cells. */
    public WorldInfo verify() throws IOException {
        return Inspection.of(file, Files.size(path), true, null);
    }

    /** Both {@link #verify()} and {@link #info(AssetManager)}, and looks for the files of captured spatials too. */
    public WorldInfo verify(AssetManager assets) throws IOException {
        return Inspection.of(file, Files.size(path), true, requireNonNull(assets, "assets"));
    }

    /** Draws the density of entities as a PNG. It replaces no file but an earlier map. */
    public void writeMap(Path png) throws IOException {
        writeMap(png, false);
    }

    /** With {@code force}, it replaces any file. */
    public void writeMap(Path png, boolean force) throws IOException {
        if (!force && Files.isRegularFile(png) && Files.size(png) > 0) {
            Pictures.MAP.check(png);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        // ImageIO's own streams would need the temporary folder.
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(new DensityMap(file).draw(), "png", out);
        }
        Pictures.MAP.write(png, bytes.toByteArray());
    }

    /**
     * Writes JSON that bakes to the same content hash, into a folder that is new, empty or an earlier export. Returns
     * how many cells that was. It refuses to undo edits there, unless this world was baked from them.
     */
    public long export(Path folder) throws IOException {
        return export(folder, false);
    }

    /** With {@code force}, edits to the files of an earlier export are discarded. */
    public long export(Path folder, boolean force) throws IOException {
        Exporter exporter = new Exporter(folder, force);
        List<String> faults = verify().faults();
        if (!faults.isEmpty()) {
            throw new DamagedFileException(path + " is damaged, so nothing was exported: " + faults.get(0));
        }
        return exporter.write(file);
    }

    @Override
    public void close() {
        file.close();
    }
}
