package dev.vicinity.internal.stream.report;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.cell.BakedManifest;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.memory.MemoryLimit;
import dev.vicinity.internal.stream.move.GroundLink;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.internal.stream.port.GroundPort;
import dev.vicinity.internal.stream.procgen.LayerGenerator;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Says whether a body must wait for content that it may be standing on. */
public final class BodySupport {
    /** Why physics holds a body. */
    public sealed interface Hold {}

    /** A cell that the body may be resting on is not active. */
    public record LateCell(String layer, Place place, Delay delay) implements Hold {}

    /** A cause that the ground module has put in words, as the clause that follows "because". */
    public record Other(String clause) implements Hold {}

    public enum Delay {
        LOADING,
        FAILED,
        INACTIVE,
        NOT_GENERATED,
        NOT_LISTED,
        AWAITED
    }

    /** How far, in metres, the colliders of a square that has not been generated are taken to stick out of it. */
    private static final double UNKNOWN_OVERHANG = 64;

    /** Squares are generated this many metres sooner than a body would wait for them. */
    private static final double LOOK_AHEAD = 16;

    private final Manifest manifest;
    private final DoubleSupplier time;
    private final MemoryLimit memory;
    private Function<LiveEntity, @Nullable Hold> holds = entity -> null;

    public BodySupport(Manifest manifest, DoubleSupplier time, MemoryLimit memory) {
        this.memory = memory;
        this.manifest = manifest;
        this.time = time;
    }

    public void findHoldsWith(Function<LiveEntity, @Nullable Hold> finder) {
        holds = finder;
    }

    /** Null unless the entity is a body that is held, or is part of one. */
    public @Nullable Hold holdOf(LiveEntity entity) {
        return holds.apply(entity);
    }

    /** Whether another process moves an entity. */
    public boolean isMovedElsewhere(LiveEntity entity) {
        return manifest.authority().isMovedElsewhere(entity);
    }

    /** Whether a body is over its own cell, which is too wide for all the ground under it to be kept solid. */
    public boolean needsOwnGround(LiveEntity body, Vector3dc at) {
        return body.owner instanceof Group group
                && !GroundLink.isKeptSolid(group.cell())
                && group.cell().squareBox().isWithin(GroundPort.WIDEST_MARGIN, at);
    }

    /** The first cell that a body there has to wait for, or null. */
    public @Nullable LateCell firstLate(Vector3dc at, double margin) {
        Torus torus = manifest.torus();
        for (double x : torus.repeatsOfX(at.x())) {
            for (double z : torus.repeatsOfZ(at.z())) {
                Vector3d repeat = new Vector3d(x, at.y(), z);
                for (int i = 0; i < manifest.layers.size(); i++) {
                    LateCell late = firstLate(manifest.layers.get(i), repeat, margin);
                    if (late != null) {
                        return late;
                    }
                }
            }
        }
        return null;
    }

    private @Nullable LateCell firstLate(Layer layer, Vector3dc at, double margin) {
        Lattice lattice = layer.lattice();
        double reach = margin + layer.footprintReach();
        if ((lattice.isStacked() && lattice.rise(at.y(), layer.storey) > reach)
                || manifest.outlooks.latest().demand(layer.name).most() != Aim.ACTIVE) {
            return null;
        }
        Place under = manifest.isAlone() ? null : layer.place(lattice.square(at.x(), at.z()));
        if (under != null
                && manifest.access(layer, under) == Authority.Access.AWAITED
                && isWorthWaitingFor(layer, under, at)) {
            manifest.authority().ask(layer.name, under);
            return new LateCell(layer.name, under, Delay.AWAITED);
        }
        LayerGenerator generator = LayerGenerator.of(layer);
        LateCell[] late = {generator == null ? null : firstNotGenerated(generator, at, margin)};
        if (late[0] == null && layer.pages() != null) {
            late[0] = firstNotListed(layer, layer.pages(), at, reach);
        }
        layer.grid().around(at.x(), at.z(), reach, cell -> {
            if (late[0] == null && isLate(cell, at, margin)) {
                if (memory.isCut(cell) && escorted(layer, at) != null) {
                    memory.keepUnderBody(cell);
                }
                Delay delay =
                        cell.fault() != null ? Delay.FAILED : cell.shouldBeActive() ? Delay.LOADING : Delay.INACTIVE;
                late[0] = new LateCell(layer.name, cell, delay);
            }
        });
        if (late[0] == null && under != null && manifest.authority().awaitsSolidsAround(layer.name, under)) {
            return new LateCell(layer.name, under, Delay.AWAITED);
        }
        return late[0];
    }

    /**
     * The first square near a body that is yet to be generated. Only the generator knows whether it has colliders, so
     * it is asked to make it.
     */
    private @Nullable LateCell firstNotGenerated(LayerGenerator generator, Vector3dc at, double margin) {
        Layer layer = generator.layer;
        double size = layer.lattice().size();
        double reach = margin + Math.max(layer.footprintReach(), Math.min(UNKNOWN_OVERHANG, size));
        LateCell[] late = {null};
        generator.around(at.x(), at.z(), reach + Math.min(LOOK_AHEAD, size), key -> {
            if (layer.pages() != null && !layer.pages().knows(key)) {
                return;
            }
            generator.probe(key, time.getAsDouble());
            if (late[0] != null || generator.hasMade(key)) {
                return;
            }
            boolean failed = generator.failed.containsKey(key);
            if (layer.lattice().distance(key, at.x(), at.z()) <= (failed ? margin : reach)
                    && isWorthWaitingFor(layer, layer.place(key), at)) {
                late[0] = new LateCell(layer.name, layer.place(key), failed ? Delay.FAILED : Delay.NOT_GENERATED);
            }
        });
        return late[0];
    }

    /** A square around a point whose page of the world file's manifest has not been read. */
    private @Nullable LateCell firstNotListed(Layer layer, BakedManifest pages, Vector3dc at, double reach) {
        CellKey under = layer.lattice().square(at.x(), at.z());
        if (!pages.knows(under) && pages.isFetching()) {
            return new LateCell(layer.name, layer.place(under), Delay.NOT_LISTED);
        }
        // A page is about twice as wide as the longest reach, so nine points meet all that are within it.
        for (int point = 0; point < 9 && layer.hasFootprints(); point++) {
            CellKey square = layer.lattice()
                    .square(at.x() + (point % 3 - 1) * reach, at.z() + (Math.floorDiv(point, 3) - 1) * reach);
            if (!pages.knows(square) && isWorthWaitingFor(layer, layer.place(square), at)) {
                return new LateCell(layer.name, layer.place(square), Delay.NOT_LISTED);
            }
        }
        return null;
    }

    private boolean isLate(Cell cell, Vector3dc at, double margin) {
        if (cell.isFullyActive()
                || cell.isMasked()
                || manifest.access(cell.layer(), cell) == Authority.Access.ELSEWHERE) {
            return false;
        }
        Box footprint = cell.stored().footprint();
        boolean isOverFootprint = footprint != null && footprint.isWithin(margin, at);
        return cell.shouldBeActive()
                ? isOverFootprint || cell.squareBox().isWithin(margin, at)
                : isOverFootprint && isWorthWaitingFor(cell.layer(), cell, at);
    }

    /**
     * Whether the rule would activate a cell once the body's own sources were at the body. If not, the body would wait
     * for ever.
     */
    private boolean isWorthWaitingFor(Layer layer, Place place, Vector3dc at) {
        Outlook fromThere = escorted(layer, at);
        return fromThere == null || fromThere.demand(layer.name).aim(place, Aim.RELEASED) == Aim.ACTIVE;
    }

    private @Nullable Outlook escorted(Layer layer, Vector3dc at) {
        return manifest.outlooks
                .latest()
                .withSourcesDrawnTo(at, MemoryLimit.ESCORT, layer.lattice().isStacked());
    }
}
