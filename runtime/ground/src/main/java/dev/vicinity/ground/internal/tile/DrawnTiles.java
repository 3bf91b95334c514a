package dev.vicinity.ground.internal.tile;

import static java.util.Objects.requireNonNull;

import com.jme3.material.Material;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.upload.Upload;
import dev.vicinity.internal.upload.UploadRequest;
import dev.vicinity.internal.upload.Uploadable;
import dev.vicinity.internal.upload.Uploads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The terrain that is drawn: a quadtree in which every piece has as many samples as a tile. The rule decides which of the
 * largest pieces are wanted, and which pieces are split. A piece stays until all that replaces it is built.
 */
final class DrawnTiles {
    /** No ground is drawn further off than this, in metres. */
    static final double FURTHEST = 1e6;

    /** A piece is split within the first share of its side from a source, and joined again beyond the second. */
    private static final Band SPLIT = new Band(0.95, 1.1);

    private record Key(int level, CellKey square) {}

    private final Landscape landscape;
    private final Supplier<Landscape> ground;
    private final Node node;
    private final SceneOrigin origin;
    private final Meshes meshes;
    private final Workshop<Patch> workshop;
    private final Map<Key, Piece<Patch>> pieces = new HashMap<>();
    private final List<Piece<Patch>> roots = new ArrayList<>();
    private final Uploads uploads;

    /** The pieces that are built, and not shown before they are on the graphics card. */
    private final Map<Piece<Patch>, UploadRequest> sending = new HashMap<>();

    private Material material;
    private Reaches reaches = Reaches.NONE;

    /** It never comes down, since smaller roots would have nothing to show until they were built. */
    private int topLevel;

    private int pass;
    private int showing;
    private boolean changed;

    DrawnTiles(
            Meshes meshes,
            Supplier<Landscape> ground,
            Worker worker,
            Node node,
            SceneOrigin origin,
            Material material,
            Uploads uploads) {
        this.uploads = uploads;
        this.ground = ground;
        this.landscape = meshes.landscape;
        this.node = node;
        this.origin = origin;
        this.material = material;
        this.meshes = meshes;
        this.workshop = new Workshop<>(worker, this::plan, this::urgency, this::land);
    }

    void redo(GroundArea change) {
        for (Piece<Patch> piece : pieces.values()) {
            // A piece takes its normals from one more sample on each side.
            double more = piece.side / landscape.tileSquares;
            double x = landscape.originX + piece.key.x() * piece.side;
            double z = landscape.originZ + piece.key.z() * piece.side;
            if (change.meets(x - more, z - more, x + piece.side + more, z + piece.side + more)) {
                workshop.redo(piece, change);
            }
        }
        changed = true;
    }

    void aim(List<Reach> inWorld) {
        reaches = Reaches.over(landscape, inWorld, band -> band.cappedBy(new Band(FURTHEST, FURTHEST)));
        while (side(topLevel) < reaches.widest() / 3) {
            topLevel++;
        }
        pass++;
        roots.clear();
        reaches.sweep(side(topLevel), (square, band, distance) -> {
            Piece<Patch> root = pieces.get(new Key(topLevel, square));
            if ((root == null || root.heldInPass != pass) && band.holds(distance, root != null && root.wanted)) {
                Optional.ofNullable(want(square, topLevel)).ifPresent(roots::add);
            }
        });
        for (Piece<Patch> piece : pieces.values()) {
            changed |= piece.wanted != (piece.heldInPass == pass);
            piece.wanted = piece.heldInPass == pass;
        }
        workshop.reorder();
        show();
    }

    void advance(Allowance allowance) {
        workshop.advance(allowance);
        for (Piece<Patch> piece : sending.isEmpty() ? List.<Piece<Patch>>of() : List.copyOf(sending.keySet())) {
            if (allowance.waits || requireNonNull(sending.get(piece)).isDone()) {
                endSending(piece);
                changed = true;
            }
        }
        show();
    }

    boolean hasOneTexture() {
        return meshes.hasOneTexture;
    }

    void setMaterial(Material newMaterial) {
        material = newMaterial;
        node.setMaterial(material);
    }

    void followOrigin() {
        pieces.values().stream()
                .map(piece -> piece.built)
                .filter(Objects::nonNull)
                .forEach(patch -> patch.place(origin));
    }

    long finished() {
        return workshop.finished;
    }

    long pending() {
        return workshop.pending() + (long) sending.size();
    }

    long count() {
        return pieces.values().stream().filter(piece -> piece.built != null).count();
    }

    long bytes() {
        return count() * meshes.bytesEach();
    }

    void clear() {
        pieces.values().forEach(workshop::cancel);
        pieces.values().forEach(this::endSending);
        pieces.clear();
        node.detachAllChildren();
    }

    /** Null off the landscape. */
    private @Nullable Piece<Patch> want(CellKey square, int level) {
        if (!landscape.has(square, (long) landscape.tileSquares << level)) {
            return null;
        }
        Piece<Patch> piece = pieces.get(new Key(level, square));
        if (piece == null) {
            piece = new Piece<>(square, level, side(level));
            pieces.put(new Key(level, square), piece);
            workshop.order(piece);
        }
        boolean split = level > 0 && SPLIT.holds(reaches.distanceTo(piece) / piece.side, piece.wanted && piece.split);
        changed |= split != piece.split;
        piece.split = split;
        piece.heldInPass = pass;
        for (int quarter = 0; split && quarter < 4; quarter++) {
            want(quarter(square, quarter), level - 1);
        }
        return piece;
    }

    private Supplier<Patch> plan(Piece<Patch> piece) {
        Landscape now = ground.get();
        return () -> meshes.build(now, piece.key, piece.level);
    }

    /** A piece that is shown gives way to its new self at once, so that the ground is never missing. */
    private void land(Piece<Patch> piece, @Nullable Patch earlier) {
        boolean wasReady = earlier != null && !sending.containsKey(piece);
        if (earlier != null) {
            endSending(piece);
            earlier.geometry().removeFromParent();
            meshes.recycle(earlier);
        }
        if (wasReady) {
            changed = true;
            uploads.charge(meshes.bytesEach());
        } else {
            send(piece);
        }
    }

    private void send(Piece<Patch> piece) {
        changed = true;
        if (uploads.isOn()) {
            Mesh mesh = requireNonNull(piece.built).geometry().getMesh();
            Upload upload = new Upload(() -> List.of(new Upload.Call(mesh, material, List.of())));
            UploadRequest request = uploads.request(List.<Uploadable>of(() -> upload));
            request.rank(0, urgency(piece) * landscape.tileSide);
            sending.put(piece, request);
        }
    }

    private void endSending(Piece<Patch> piece) {
        Optional.ofNullable(sending.remove(piece)).ifPresent(UploadRequest::cancel);
    }

    private boolean isReady(Piece<Patch> piece) {
        return piece.built != null && !sending.containsKey(piece);
    }

    private void show() {
        if (!changed) {
            return;
        }
        changed = false;
        showing++;
        roots.forEach(root -> cover(root.key, root.level));
        pieces.values().removeIf(piece -> {
            Patch patch = piece.built;
            boolean shown = piece.shownInPass == showing;
            if (patch != null && shown != (patch.geometry().getParent() != null)) {
                setShown(patch, shown);
            }
            if (piece.wanted || shown || isAboveWhatIsShown(piece)) {
                return false;
            }
            workshop.cancel(piece);
            endSending(piece);
            Optional.ofNullable(patch).ifPresent(meshes::recycle);
            return true;
        });
        boolean hasHoles = ground.get().stamps.hasHoles();
        for (Piece<Patch> piece : pieces.values()) {
            if (piece.built != null && piece.shownInPass == showing) {
                piece.built.skirt().setShort(hasHoles && isAmongItsLike(piece));
            }
        }
    }

    /** Whether its rim meets each neighbour's exactly. Its skirt is then not needed, and would hang across a cave as a wall. */
    private boolean isAmongItsLike(Piece<Patch> piece) {
        for (int[] step : new int[][] {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            Piece<Patch> beside =
                    pieces.get(new Key(piece.level, new CellKey(piece.key.x() + step[0], piece.key.z() + step[1])));
            if (beside == null || beside.shownInPass != showing || beside.isOutdated()) {
                return false;
            }
        }
        return true;
    }

    private boolean isAboveWhatIsShown(Piece<Patch> piece) {
        return piece.shownInPass == -showing;
    }

    /** Shows a square by its quarters if that is wanted and they are there, or if it has nothing better. */
    private void cover(CellKey square, int level) {
        Piece<Patch> piece = pieces.get(new Key(level, square));
        if (piece == null) {
            return;
        }
        if (isReady(piece) && !(piece.wanted && piece.split && quartersCover(square, level))) {
            piece.shownInPass = showing;
            return;
        }
        piece.shownInPass = -showing;
        for (int quarter = 0; level > 0 && quarter < 4; quarter++) {
            cover(quarter(square, quarter), level - 1);
        }
    }

    private boolean quartersCover(CellKey square, int level) {
        for (int quarter = 0; quarter < 4; quarter++) {
            CellKey part = quarter(square, quarter);
            Piece<Patch> piece = pieces.get(new Key(level - 1, part));
            if (piece != null && !isReady(piece) && !(piece.split && quartersCover(part, level - 1))) {
                return false;
            }
        }
        return true;
    }

    private void setShown(Patch patch, boolean shown) {
        if (shown) {
            patch.geometry().setMaterial(material);
            patch.place(origin);
            node.attachChild(patch.geometry());
        } else {
            patch.geometry().removeFromParent();
        }
    }

    /** What looks largest from a source comes first, so that a rough whole is there before any detail. What shows, and is out of date, comes before all. */
    private double urgency(Piece<Patch> piece) {
        return piece.built != null && piece.shownInPass == showing
                ? 0
                : (reaches.distanceTo(piece) + landscape.tileSide) / piece.side;
    }

    private double side(int level) {
        return landscape.tileSide * (1L << level);
    }

    private static CellKey quarter(CellKey square, int quarter) {
        return new CellKey(2 * square.x() + quarter % 2, 2 * square.z() + quarter / 2);
    }
}
