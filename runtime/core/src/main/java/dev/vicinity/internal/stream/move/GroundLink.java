package dev.vicinity.internal.stream.move;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.GroundTile;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stamp.SavedStamps;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.RowLedger;
import dev.vicinity.internal.stream.port.GroundPort;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Ties content to the terrain: a cell waits for the ground under it, and heights are measured from that ground. */
public final class GroundLink implements Phase<Step> {
    /** Under a cell that is wider than this many metres, the solid ground follows its bodies. */
    private static final double WIDEST_KEPT_SOLID = 256;

    private final World world;
    private final Manifest manifest;
    private final RowLedger rowLedger;
    private final Releaser releaser;
    private final DoubleSupplier time;
    private final Resettling resettling;

    /** Whether the ground has changed, so that standing groups may have the wrong heights. */
    private boolean outdated;

    /** The reliefs that the standing groups, and the proxies, have been brought in line with. */
    private Relief ofGroups = Relief.NONE;

    private Relief ofProxies = Relief.NONE;

    private @Nullable GroundPort port;
    private @Nullable GroundPins pins;

    public GroundLink(World world, Manifest manifest, Ledger ledger, Releaser releaser, DoubleSupplier time) {
        this.rowLedger = ledger.rows;
        this.resettling = new Resettling(world, manifest, ledger, releaser);
        this.world = world;
        this.manifest = manifest;
        this.releaser = releaser;
        this.time = time;
    }

    /** Sets the terrain, or none for null. This runs none of the game's code. */
    public void setPort(@Nullable GroundPort groundPort) {
        port = groundPort;
        manifest.setHasGround(groundPort != null);
        if (pins != null) {
            manifest.stopListening(pins);
        }
        pins = groundPort == null ? null : new GroundPins(groundPort);
        if (pins != null) {
            manifest.listen(pins);
        }
        world.relief = groundPort == null ? Relief.NONE : groundPort.relief();
        outdated = true;
        ofProxies = world.relief;
        for (Cell cell : allCells()) {
            cell.cancelLoad();
            if (cell.proxy() != null) {
                cell.proxy().rebuild();
            }
        }
        settleLoose();
    }

    /** Takes the terrain's new relief. What stands on the parts that differ follows in the next step. */
    public void reshape() {
        world.relief = requireNonNull(port).relief();
    }

    /** Has the proxies made again that stand on ground which stamps have changed. This runs none of the game's code. */
    public void outdateProxies() {
        if (ofProxies != world.relief) {
            resettling.outdateProxies(world.relief.changesSince(ofProxies));
            ofProxies = world.relief;
        }
    }

    /** What the relief would be once a save's stamps are restored. */
    public Relief reliefAfter(SavedStamps saved) {
        return port == null ? Relief.NONE : port.reliefUnder(world.stamps.after(saved));
    }

    /** Puts on the ground the ordinary entities that stood before there was any. */
    private void settleLoose() {
        OnGround onGround = new OnGround(world.relief);
        for (LiveEntity entity : world.all()) {
            if (OnGround.isMarked(entity)
                    && entity.owner == null
                    && !ModuleTypes.anyIn(entity.components(), ModuleTypes.MAKING_GROUND)) {
                onGround.settle(entity, world);
            }
        }
    }

    public List<GroundTile> map(CellEvent.Square area) {
        return port == null ? List.of() : port.map(area);
    }

    /** What is wrong with the building of tiles, or null. */
    public GroundPort.@Nullable Trouble trouble() {
        return port == null ? null : port.trouble();
    }

    /** Whether all the ground under a cell is kept solid while the cell stands. */
    public static boolean isKeptSolid(Cell cell) {
        return cell.size() <= WIDEST_KEPT_SOLID;
    }

    public boolean isSolid(Cell cell) {
        return port == null || !isKeptSolid(cell) || port.isSolid(cell.square(0));
    }

    public @Nullable String fault(Cell cell) {
        return port == null || !isKeptSolid(cell) ? null : port.fault(cell.square(0));
    }

    public boolean isReady(Vector3dc position, double radius) {
        return port == null || port.isReady(position.x(), position.z(), radius);
    }

    @Override
    public boolean hasWork() {
        return outdated || ofGroups != world.relief || (port != null && port.isBusy());
    }

    @Override
    public void run(Step step) {
        if (port != null) {
            long began = step.budget.pause();
            step.notePrepared(port.step(manifest.outlooks.latest(), step.waits(), time.getAsDouble()));
            step.budget.resume(began);
        }
    }

    /** Once the ground has changed, reloads the groups whose heights were measured from it. */
    public void remeasure() {
        outdateProxies();
        Relief earlier = ofGroups;
        ofGroups = world.relief;
        if (!outdated) {
            if (earlier != ofGroups) {
                resettling.moveGroups(earlier, ofGroups.changesSince(earlier));
            }
            return;
        }
        outdated = false;
        OnGround onGround = new OnGround(world.relief);
        for (Cell cell : allCells()) {
            rowLedger.buildRoots(cell, Rows::anyGroundedIn);
            for (Group group : cell.standing().built()) {
                if (group.exists() && !(group.isGrounded() && releaser.evict(group))) {
                    for (LiveEntity each = group.root; each != null; each = each.next(group.root)) {
                        if (OnGround.isMarked(each)) {
                            onGround.settle(each, world);
                        }
                    }
                }
            }
        }
    }

    private List<Cell> allCells() {
        return manifest.withLevels().stream()
                .flatMap(layer -> layer.grid().unpacked().stream().sorted(Comparator.comparing(Cell::key)))
                .toList();
    }
}
