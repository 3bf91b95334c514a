package dev.vicinity.internal.proxy;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.space.Box;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Makes one record of far geometry from any records, those that it made itself among them. The result depends on them and
 * their models alone, and not on their order. For one thread.
 */
public final class Merger {
    /** The error that a proxy starts from, as a share of its square's side: a pixel or two where it is first seen. */
    private static final double ERROR = 1 / 64.0;

    /** It grows by this until the proxy is cheap enough, but only so far. */
    private static final double COARSENING = 1.2;

    private static final double WORST_ERROR = 1 / 8.0;

    private static final Comparator<Piece> BY_PLACE = Comparator.<Piece>comparingDouble(
                    piece -> piece.place().m30())
            .thenComparingDouble(piece -> piece.place().m32())
            .thenComparingDouble(piece -> piece.place().m31())
            .thenComparingInt(piece -> piece.shape().kind)
            .thenComparingDouble(Piece::length)
            .thenComparingInt(Piece::tint);

    private final Function<Table, List<Triangle>> surfaces;
    private final @Nullable String material;
    private final Simplifier simplifier = new Simplifier();
    private final Memo<Table, Optional<Piece>> models = new Memo<>();

    /** {@code surfaces} gives the triangles of a table with one component: a model, or a captured spatial. */
    public Merger(Function<Table, List<Triangle>> surfaces, @Nullable String material) {
        this.surfaces = surfaces;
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
    public EntityRecord merge(List<EntityRecord> records, double side) {
        List<Piece> pieces = new ArrayList<>();
        records.forEach(root -> gather(root, root.transform(), pieces));
        pieces.removeIf(piece ->
                !(piece.length() <= Limits.COORDINATE && Box.unit().isWithin(Limits.COORDINATE - 1, piece.middle())));
        pieces.sort(BY_PLACE);
        return FarGeometry.record(affordable(pieces, side), side, material);
    }

    private List<Piece> affordable(List<Piece> pieces, double side) {
        List<Piece> result = List.of();
        for (double error = ERROR * side; error <= WORST_ERROR * side; error *= COARSENING) {
            result = new ArrayList<>();
            for (Piece piece : Thinning.of(pieces, 2 * error)) {
                if (piece.length() >= ERROR * side / 2) {
                    result.add(piece.shaped(simplifier.within(piece.shape(), error / piece.step())));
                }
            }
            result.removeIf(piece -> piece.shape().facets.isEmpty());
            if (result.stream().mapToLong(piece -> piece.shape().facets.size()).sum() <= FarGeometry.MOST_TRIANGLES) {
                return result;
            }
        }
        return largestOf(result);
    }

    private static List<Piece> largestOf(List<Piece> pieces) {
        List<Piece> kept = new ArrayList<>();
        int room = FarGeometry.MOST_TRIANGLES;
        pieces.sort(Comparator.comparingDouble(Piece::length).reversed());
        for (Piece piece : pieces) {
            if (piece.shape().facets.size() <= room) {
                room -= piece.shape().facets.size();
                kept.add(piece);
            }
        }
        return kept;
    }

    private void gather(EntityRecord record, Transform world, List<Piece> pieces) {
        Matrix4x3d place = new Matrix4x3d().translationRotateScale(world.position(), world.rotation(), world.scale());
        Table components = record.components();
        if (components.get(Builtin.MODEL) instanceof Table fields) {
            Colour tint = Colour.of(fields.get("color"));
            model(Table.of(Builtin.MODEL, fields.with("color", null)))
                    .ifPresent(model -> pieces.add(model.under(place, Blend.pack(tint.r(), tint.g(), tint.b()))));
        }
        if (components.get(Builtin.SPATIAL) instanceof Table fields) {
            model(Table.of(Builtin.SPATIAL, fields)).ifPresent(model -> pieces.add(model.under(place, Blend.WHITE)));
        }
        if (components.get(Builtin.MERGED) instanceof Table fields) {
            FarGeometry.of(fields).pieces.forEach(piece -> pieces.add(piece.under(place, Blend.WHITE)));
        }
        for (EntityRecord child : record.children()) {
            gather(child, child.transform().under(world), pieces);
        }
    }

    private Optional<Piece> model(Table component) {
        // A captured spatial's bytes are held as the key, and weigh more than a few facets.
        int weight = component.valueAt(0) instanceof Table fields && fields.get("data") instanceof String data
                ? data.length() / 64
                : 1;
        return models.get(
                component,
                () -> onGrid(surfaces.apply(component)),
                made -> weight + made.map(piece -> piece.shape().facets.size()).orElse(0));
    }

    private static Optional<Piece> onGrid(List<Triangle> triangles) {
        Box box = new Box();
        for (Triangle triangle : triangles) {
            List.of(triangle.a(), triangle.b(), triangle.c())
                    .forEach(at -> box.enclose(at.x(), at.y(), at.z(), 0, 0, 0));
        }
        Vector3d middle = box.centre();
        double step = box.size().get(box.size().maxComponent()) / Shape.GRID;
        if (box.isEmpty() || !(step > 0 && Double.isFinite(step))) {
            return Optional.empty();
        }
        Function<Vector3dc, Corner> snap = at -> {
            Vector3d steps = at.sub(middle, new Vector3d()).div(step).round();
            return new Corner((int) steps.x, (int) steps.y, (int) steps.z);
        };
        Shape shape = Shape.ofModel(triangles.stream()
                .map(each -> new Facet(snap.apply(each.a()), snap.apply(each.b()), snap.apply(each.c()), each.colour()))
                .toList());
        return Optional.of(new Piece(shape, new Matrix4x3d().translation(middle).scale(step), Blend.WHITE));
    }
}
