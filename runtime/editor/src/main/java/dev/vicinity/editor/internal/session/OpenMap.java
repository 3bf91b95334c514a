package dev.vicinity.editor.internal.session;

import dev.vicinity.Authoring;
import dev.vicinity.ExportFolder;
import dev.vicinity.Vicinity;
import dev.vicinity.authoring.Records;
import dev.vicinity.editor.internal.command.Surroundings;
import dev.vicinity.editor.internal.document.Document;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.editor.internal.document.Journal;
import dev.vicinity.editor.internal.document.Layers;
import dev.vicinity.editor.internal.document.Regrid;
import dev.vicinity.editor.internal.index.MapIndex;
import dev.vicinity.editor.internal.stage.Stage;
import dev.vicinity.editor.internal.stage.StampStage;
import dev.vicinity.ground.Ground;
import dev.vicinity.info.CellEvent;
import dev.vicinity.info.ModelBounds;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A folder that is open, with its index and its place in the level's world. */
public final class OpenMap implements Surroundings {
    /** New ids begin at random so far above all others, so that those of two branches do not meet. */
    private static final long LEAST_GAP = 1L << 25;

    private static final long WIDEST_GAP = 1L << 30;
    private static final long MILLIS_TO_WAIT_FOR_THE_INDEX = 1500;
    private static final ModelBounds UNIT = new ModelBounds(new Vector3d(-0.5), new Vector3d(0.5));

    public final Vicinity world;
    public final Document document;
    public final MapIndex index;
    public final Stage stage;
    public final StampStage stamps;

    /** The folder of the editor's own files. */
    final Path own;

    final Regrid regrid;

    /** Whether another thread is rewriting the folder, so that nothing may read it. */
    boolean isBusy;

    private final Authoring authoring;
    private final Path project;
    private final Journal journal;
    private final Map<String, ModelBounds> bounds = new HashMap<>();
    private long nextId;

    private OpenMap(Vicinity world, Authoring authoring, Path project, Path folder, Path own, Journal journal)
            throws IOException {
        this.world = world;
        this.authoring = authoring;
        this.project = project;
        this.own = own;
        this.journal = journal;
        regrid = new Regrid(folder, own);
        regrid.recover();
        regrid.forgetEarlier();
        Layers layers = Layers.read(folder);
        index = new MapIndex(folder, own, project, () -> authoring.skimmer(folder));
        document = new Document(folder, layers, authoring, journal, index);
        stamps = new StampStage(Ground.of(world).terrain(), document);
        stage = new Stage(world, authoring, document, index::strayFiles);
        document.listen(stamps);
        document.listen(stage);
    }

    static OpenMap of(Vicinity world, Authoring authoring, Path project, Path folder) throws IOException {
        Path own = Files.createDirectories(ExportFolder.ownFolder(folder).resolve("editor"));
        Journal journal = new Journal(folder, own);
        try {
            return new OpenMap(world, authoring, project, folder, own, journal);
        } catch (IOException | RuntimeException e) {
            journal.close();
            throw e;
        }
    }

    /** The groups that stand within a distance of a place, across the ground. */
    public List<Group> standingNear(Vector3dc place, double radius) {
        CellEvent.Square area =
                new CellEvent.Square(place.x() - radius, place.z() - radius, place.x() + radius, place.z() + radius);
        return document.layers().byFolder().values().stream()
                .flatMap(layer -> document.filesWithin(layer, area).stream())
                .filter(stage::isFed)
                .flatMap(file -> document.groups(file).stream())
                .filter(group -> world.entities().byId(group.id()).exists())
                .toList();
    }

    /** Where a group's root stands. */
    public Vector3d placeOf(Group group) {
        Transform root = group.record().transform();
        return root.position().add(0, Records.isOnGround(group.record()) ? floorAt(root.x(), root.z()) : 0, 0);
    }

    @Override
    public double groundAt(double x, double z) {
        return authoring.groundAt(x, z);
    }

    @Override
    public ModelBounds boundsOf(String model) {
        return bounds.computeIfAbsent(model, unused -> {
            try {
                return world.art().bounds(model);
            } catch (InputException | UncheckedIOException e) {
                return UNIT;
            }
        });
    }

    @Override
    public long newIds(int count) {
        if (nextId == 0) {
            index.awaitComplete(MILLIS_TO_WAIT_FOR_THE_INDEX);
            nextId = Math.max(Records.FIRST_ID, document.highestId())
                    + ThreadLocalRandom.current().nextLong(LEAST_GAP, WIDEST_GAP);
        }
        if (nextId + count > Records.END_OF_IDS) {
            throw new InputException("the map has used up its ids");
        }
        nextId += count;
        return nextId - count;
    }

    @Override
    public void requireAllKeys() {
        if (!index.awaitFirstLook(MILLIS_TO_WAIT_FOR_THE_INDEX)) {
            throw new InputException("it is not known yet which keys are taken. Try again once the map is indexed");
        }
    }

    @Override
    public Authoring authoring() {
        return authoring;
    }

    @Override
    public Path project() {
        return project;
    }

    void close() {
        stage.close();
        index.close();
        journal.close();
    }
}
