package dev.vicinity.internal.stream.needs;

import dev.vicinity.internal.art.Weight;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.memory.MemoryLimit;
import dev.vicinity.internal.stream.needs.Target.State;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code explain}, {@code diagnose} and {@code isReady} ask about needs. It is as of the last step, and changes nothing. */
public final class NeedFacts {
    /** How far a needed entity has come. */
    public enum Progress {
        COMING,
        /** The memory limit has no room for it yet. */
        NO_ROOM,
        STANDS,
        MISSING,
        /** Its layer is off, or its cell is excluded. */
        BARRED,
        FAILED
    }

    /**
     * One entity's need of another.
     *
     * @param group the target's, while it stands or waits to land
     * @param fault why the target cannot be read, if it has failed
     */
    public record Need(
            LiveEntity holder,
            long target,
            Progress progress,
            @Nullable Group group,
            String fault) {}

    private final World world;
    private final NeedGraph graph;
    private final CellRules rules;
    private final Fetcher fetcher;

    NeedFacts(World world, NeedGraph graph, CellRules rules, Fetcher fetcher) {
        this.fetcher = fetcher;
        this.world = world;
        this.graph = graph;
        this.rules = rules;
    }

    /** The needs of other groups that are wanted for an entity or its group, the highest first. */
    public List<Need> on(long id) {
        Node node = nodeWith(id);
        Target target = graph.targets.get(id);
        return node != null ? on(node) : target == null ? List.of() : on(Stream.of(target), null);
    }

    /** The same for each of a cell's groups that stands or is about to. */
    public List<Need> in(Cell cell) {
        return graph.nodesIn(cell).stream()
                .filter(node -> node.need != Aim.RELEASED)
                .flatMap(node -> on(node).stream().limit(1))
                .toList();
    }

    /** The needs that an entity's group has, and that are not met. */
    public List<Need> unmetOf(long id) {
        Node node = nodeWith(id);
        Needer alone = graph.needers.get(world.built(id));
        return unmet(node != null ? node.needers.stream() : Stream.ofNullable(alone))
                .toList();
    }

    /** The same for the groups that keep a cell from being whole. */
    public List<Need> awaitedBy(Cell cell) {
        return unmet(graph.nodesIn(cell).stream()
                        .filter(node -> node.arrival != null && node.arrival.isOfItsCell())
                        .flatMap(node -> node.needers.stream()))
                .filter(need -> need.progress != Progress.MISSING && need.progress != Progress.BARRED)
                .toList();
    }

    /** The needs of all that is wanted which cannot be met. */
    public List<Need> hopeless() {
        return unmet(graph.needers.values().stream())
                .filter(need -> need.progress != Progress.COMING)
                .toList();
    }

    /** The cells with a group for which something has yet to land, through any chain of needs. */
    public Set<Cell> cellsInWant() {
        Deque<Node> queue = new ArrayDeque<>();
        graph.sought.forEach(target -> target.needers.forEach(needer -> queue.add(needer.node)));
        graph.arriving.forEach(node -> node.dependents().forEach(queue::add));
        Set<Cell> cells = new HashSet<>();
        for (LiveEntity changed : graph.changedNeeders) {
            if (changed.owner instanceof Group group
                    && !changed.isGone()
                    && NeedsType.targetsOf(changed, world.types).longStream().anyMatch(this::mayBeComing)) {
                cells.add(group.cell());
                Optional.ofNullable(graph.nodeOf(group)).ifPresent(queue::add);
            }
        }
        Set<Node> seen = new HashSet<>();
        while (!queue.isEmpty()) {
            Node node = queue.remove();
            if (node.group != null && seen.add(node)) {
                cells.add(node.group.cell());
                node.dependents().forEach(queue::add);
            }
        }
        return cells;
    }

    /** What a cell holds through any chain of needs, in the cells that are not wanted. */
    public MemoryLimit.Needed neededBy(Cell cell) {
        Set<Node> seen = new HashSet<>(graph.nodesIn(cell));
        Deque<Node> queue = new ArrayDeque<>(seen);
        long bytes = 0;
        List<Weight> art = new ArrayList<>();
        while (!queue.isEmpty()) {
            for (Target target : queue.remove().targets()) {
                Node node = target.node;
                if (node != null && node.group != null && !node.group.cell().isWanted() && seen.add(node)) {
                    queue.add(node);
                    bytes += node.group.bytes();
                    art.addAll(node.art);
                }
            }
        }
        return new MemoryLimit.Needed(bytes, art);
    }

    long failedCount() {
        return graph.sought.stream()
                .filter(target -> target.state == State.FAILED)
                .count();
    }

    private boolean mayBeComing(long id) {
        Target known = graph.targets.get(id);
        return !world.has(id) && (known == null || (known.state != State.MISSING && known.state != State.BARRED));
    }

    private @Nullable Node nodeWith(long id) {
        LiveEntity entity = world.built(id);
        return entity == null
                ? graph.arrivingWith(id)
                : entity.owner instanceof Group group ? graph.nodeOf(group) : null;
    }

    private List<Need> on(Node node) {
        return on(node.named.stream(), node);
    }

    /** Among equals, one that is wanted by itself comes first, since the others may be of a loop. */
    private List<Need> on(Stream<Target> targets, @Nullable Node of) {
        return targets.flatMap(target -> target.needers.stream().map(needer -> Map.entry(needer, target)))
                .filter(link -> link.getKey().node != of && isWanted(link.getKey()))
                .sorted(Comparator.comparing((Map.Entry<Needer, Target> link) ->
                                link.getKey().node.gives())
                        .thenComparing(link -> link.getKey().node.own)
                        .reversed())
                .map(link -> need(link.getKey(), link.getValue()))
                .toList();
    }

    private Stream<Need> unmet(Stream<Needer> needers) {
        return needers.filter(NeedFacts::isWanted)
                .flatMap(needer -> needer.targets.stream()
                        .filter(target -> target.node != needer.node)
                        .map(target -> need(needer, target)))
                .filter(need -> need.progress != Progress.STANDS);
    }

    private static boolean isWanted(Needer needer) {
        return needer.node.gives() != Aim.RELEASED && !needer.entity.isGone();
    }

    private Need need(Needer needer, Target target) {
        Group group = target.node == null ? null : target.node.group;
        Progress progress = switch (target.state) {
            case MISSING -> Progress.MISSING;
            case BARRED -> Progress.BARRED;
            case FAILED -> Progress.FAILED;
            case AWAY, ARRIVING, STANDS ->
                group != null && rules.ceiling(group.cell()) == Aim.RELEASED
                        ? Progress.BARRED
                        : world.has(target.id)
                                ? Progress.STANDS
                                : fetcher.lacksRoom(target) ? Progress.NO_ROOM : Progress.COMING;
        };
        return new Need(needer.entity, target.id, progress, group, target.fault);
    }
}
