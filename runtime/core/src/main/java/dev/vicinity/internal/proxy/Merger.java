package dev.vicinity.internal.proxy;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.component.TableMemo;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Makes one record of far geometry from any records, those that it made itself among them. The result depends on them and
 * their models alone, and not on their order. Several threads may merge at once.
 */
public final class Merger {
    /** The error that a proxy starts from, as a share of its square's side: a few pixels where it is first seen. */
    private static final double ERROR = 1 / 64.0;

    /** It grows by this until the proxy is cheap enough, but only so far. */
    private static final double COARSENING = 1.2;

    private static final double WORST_ERROR = 1 / 8.0;

    /** About the width of a pixel where a proxy is first seen, as a share of its square's side. */
    private static final double PIXEL = 1 / 256.0;

    private static final int REMEMBERED_BYTES = 24 << 20;

    private static final Comparator<Piece> BY_THE_REST = Comparator.<Piece>comparingDouble(
                    piece -> piece.place().m32())
            .thenComparingDouble(piece -> piece.place().m31())
            .thenComparingLong(piece -> piece.shape().digest)
            .thenComparingInt(piece -> piece.place().hashCode())
            .thenComparingInt(Piece::tint);

    /** Pieces of about one length are in no order of place, so that those left out are not all on one side. */
    private static final Comparator<Piece> LARGEST_FIRST = Comparator.<Piece>comparingInt(
                    piece -> -Math.getExponent(piece.length() * piece.length()))
            .thenComparingInt(piece -> HashCommon.mix(piece.place().hashCode()));

    private final @Nullable String material;
    private final Simplifier simplifier = new Simplifier();
    private final Memo<Table, Reduction> reductions = new Memo<>(REMEMBERED_BYTES, Merger::bytes);

    public Merger(@Nullable String material) {
        this.material = material;
    }

    /** Refuses options that do not go together. */
    public static ProxyOptions checked(ProxyOptions options) {
        boolean merges = options.granularity() == ProxyOptions.Granularity.MERGED;
        if (options.levels() > 1 && !merges) {
            throw new InputException("only the granularity \"merged\" has levels").in("levels");
        }
        if (options.padding() > 0 && merges) {
            throw new InputException("only boxes are padded, and merged proxies are meshes").in("padding");
        }
        return options;
    }

    /** The records are in world space, and belong to a square with this side. */
    public EntityRecord merge(List<EntityRecord> records, double side, Models models) {
        Gathering gathering = new Gathering(models, PIXEL * side);
        records.forEach(root -> gathering.add(root, Placement.of(root.transform())));
        List<Piece> pieces = gathering.pieces;
        Box unit = Box.unit();
        pieces.removeIf(piece ->
                !(piece.length() <= Limits.COORDINATE && unit.isWithin(Limits.COORDINATE - 1, piece.middle())));
        pieces.sort(Merger::byPlace);
        return FarGeometry.record(affordable(pieces, side, models), side, material);
    }

    private static int byPlace(Piece a, Piece b) {
        int order = Double.compare(a.place().m30(), b.place().m30());
        return order != 0 ? order : BY_THE_REST.compare(a, b);
    }

    private List<Piece> affordable(List<Piece> pieces, double side, Models models) {
        for (double error = ERROR * side; ; error *= COARSENING) {
            boolean isLastTry = error * COARSENING > WORST_ERROR * side;
            List<Piece> thinned = Thinning.of(pieces, 2 * error);
            thinned.removeIf(piece -> piece.length() < ERROR * side / 2);
            if (isLastTry) {
                thinned.sort(LARGEST_FIRST);
            }
            List<Piece> kept = new ArrayList<>();
            int room = FarGeometry.MOST_TRIANGLES;
            for (int i = 0; i < thinned.size() && room >= 0; i++) {
                Piece piece = simplified(thinned.get(i), error, side, models);
                int facets = piece.shape().facets();
                if (facets > 0 && (facets <= room || !isLastTry)) {
                    room -= facets;
                    kept.add(piece);
                }
            }
            if (room >= 0) {
                return kept;
            }
        }
    }

    /** What is loose starts finer than what is solid, since its gaps are to be seen, and gives way faster. */
    private Piece simplified(Piece piece, double error, double side, Models models) {
        double coarsened = error / (ERROR * side);
        double allowed = piece.shape().isLoose() ? PIXEL * side * coarsened * coarsened : error;
        return piece.shaped(
                simplifier.within(piece.shape(), allowed / piece.step(), piece.upright(), models::beforeSlowWork));
    }

    /** A captured spatial's bytes are held as the key. */
    private static int bytes(Table component, Reduction reduction) {
        return reduction.bytes()
                + (component.valueAt(0) instanceof Table fields && fields.get("data") instanceof Blob data
                        ? data.length()
                        : 0);
    }

    private record Tinted(Reduction reduction, int tint) {}

    /** Finds the pieces of some records. */
    private final class Gathering {
        final List<Piece> pieces = new ArrayList<>();

        private final Models models;
        private final double pixel;

        /** The memo may not have room for all the models of one square. */
        private final Map<Table, Reduction> met = new HashMap<>();

        private final TableMemo<Tinted> lately = new TableMemo<>();

        Gathering(Models models, double pixel) {
            this.models = models;
            this.pixel = pixel;
        }

        void add(EntityRecord record, Placement world) {
            Matrix4x3d place = world.matrix();
            Table components = record.components();
            if (components.get(Builtin.MODEL) instanceof Table fields) {
                Tinted model = tinted(fields);
                add(model.reduction, place, model.tint);
            }
            if (components.get(Builtin.SPATIAL) instanceof Table fields) {
                add(reduction(Table.of(Builtin.SPATIAL, fields)), place, Blend.WHITE);
            }
            if (components.get(Builtin.MERGED) instanceof Table fields) {
                FarGeometry.of(fields).pieces.forEach(piece -> pieces.add(piece.under(place, Blend.WHITE)));
            }
            for (EntityRecord child : record.children()) {
                add(child, world.child(child.transform()));
            }
        }

        private Tinted tinted(Table model) {
            Tinted known = lately.get(model);
            if (known == null) {
                Colour tint = Colour.of(model.get("color"));
                known = new Tinted(
                        reduction(Table.of(Builtin.MODEL, model.with("color", null))),
                        Blend.pack(tint.r(), tint.g(), tint.b()));
                lately.put(model, known);
            }
            return known;
        }

        private Reduction reduction(Table component) {
            return met.computeIfAbsent(component, key -> reductions.get(key, () -> models.reduce(key)));
        }

        private void add(Reduction model, Matrix4x3d place, int tint) {
            if (model.solid != null) {
                pieces.add(model.solid.under(place, tint));
            }
            if (model.foliage != null) {
                Vector3d scale = place.getScale(new Vector3d());
                pieces.add(model.foliage
                        .seenWith(3 * pixel / (scale.x + scale.y + scale.z))
                        .under(place, tint));
            }
        }
    }
}
