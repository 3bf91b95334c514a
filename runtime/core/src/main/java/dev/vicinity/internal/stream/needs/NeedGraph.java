package dev.vicinity.internal.stream.needs;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.needs.Target.State;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Who needs whom, among the groups that stand or wait to land. Changes are only noted as they happen, and {@link #catchUp}
 * works through them, so the cost follows what has changed.
 */
final class NeedGraph {
    /** The nodes of one cell, and the cell as they last saw it. */
    private static final class Listing {
        final Set<Node> nodes = new LinkedHashSet<>();
        CellRules.Facts facts;
        int deferred;

        Listing(Cell cell) {
            facts = CellRules.Facts.of(cell);
        }
    }

    final Long2ObjectMap<Target> targets = new Long2ObjectLinkedOpenHashMap<>();
    final Map<LiveEntity, Needer> needers = new LinkedHashMap<>();

    /** The nodes that wait to land, in the order in which they were read. */
    final Set<Node> arriving = new LinkedHashSet<>();

    /** The targets that are wanted, and are away or have failed. */
    final Set<Target> sought = new LinkedHashSet<>();

    /** The standing nodes that are needed active, and are not. */
    final Set<Node> toActivate = new LinkedHashSet<>();

    final ObjectLinkedOpenHashSet<LiveEntity> changedNeeders = new ObjectLinkedOpenHashSet<>();

    /** Counts the changes after which there may be more to fetch or to land. */
    long revision;

    private final World world;
    private final CellRules rules;
    private final Runnable onChange;
    private final Map<Group, Node> nodes = new LinkedHashMap<>();
    private final Map<Cell, Listing> byCell = new LinkedHashMap<>();
    private final Long2ObjectMap<Node> arrivingByMember = new Long2ObjectOpenHashMap<>();
    private final ObjectLinkedOpenHashSet<Target> changedTargets = new ObjectLinkedOpenHashSet<>();
    private final ObjectLinkedOpenHashSet<Node> changedNodes = new ObjectLinkedOpenHashSet<>();
    private final ObjectLinkedOpenHashSet<Cell> changedCells = new ObjectLinkedOpenHashSet<>();

    /** The nodes whose groups have yet to be told of their needs. */
    private final ObjectLinkedOpenHashSet<Node> untold = new ObjectLinkedOpenHashSet<>();

    private final Holds holds = new Holds(untold::add, this::reviewSought);

    NeedGraph(World world, CellRules rules, Runnable onChange) {
        this.onChange = onChange;
        this.world = world;
        this.rules = rules;
    }

    /** An entity has come, gone, changed its group or its {@code Needs}, or its group has changed. */
    void touch(LiveEntity entity) {
        if (entity.fields(Builtin.NEEDS) != null || needers.containsKey(entity)) {
            changedNeeders.add(entity);
        }
        touch(entity.id);
    }

    void touch(Cell cell) {
        if (byCell.containsKey(cell)) {
            changedCells.add(cell);
        }
    }

    void touchCellsOf(Layer layer) {
        byCell.keySet().stream().filter(cell -> cell.layer() == layer).forEach(changedCells::add);
    }

    void reviewCeilings() {
        changedNodes.addAll(nodes.values());
        targets.values().stream()
                .filter(target -> target.barredIn != null && rules.ceiling(target.barredIn) != Aim.RELEASED)
                .forEach(changedTargets::add);
    }

    /** The store may hold other entities than it did. */
    void lookAgainForMissing() {
        targets.values().stream()
                .filter(target -> target.state == State.MISSING || target.state == State.BARRED)
                .forEach(target -> setState(target, State.AWAY));
    }

    /** The store has a later entry for a root. */
    void written(long root) {
        Node node = arrivingByMember.get(root);
        if (node != null) {
            requireNonNull(node.arrival).outdate();
            changedNodes.add(node);
        }
    }

    @Nullable
    Node nodeOf(Group group) {
        return nodes.get(group);
    }

    /** The node that waits to land with an entity in it, or null. */
    @Nullable
    Node arrivingWith(long id) {
        return arrivingByMember.get(id);
    }

    Set<Node> nodesIn(Cell cell) {
        Listing listing = byCell.get(cell);
        return listing == null ? Set.of() : listing.nodes;
    }

    /** How many groups of a cell's own read wait to land. */
    int deferredIn(Cell cell) {
        Listing listing = byCell.get(cell);
        return listing == null ? 0 : listing.deferred;
    }

    /** It takes the place of any other copy of its entities that waits. */
    void add(Arrival arrival) {
        for (long id : arrival.ids) {
            Node other = arrivingByMember.get(id);
            if (other != null) {
                endArrival(other);
            }
        }
        Node node = nodes.computeIfAbsent(arrival.group, Node::new);
        node.arrival = arrival;
        node.art = arrival.art();
        list(node, arrival.group.cell()).deferred += arrival.isOfItsCell() ? 1 : 0;
        arriving.add(node);
        Arrays.stream(arrival.ids).forEach(id -> arrivingByMember.put(id, node));
        arrival.group.members().forEach(this::touch);
        changedNodes.add(node);
        revision++;
    }

    /** For a node that has landed, or is not going to. */
    void endArrival(Node node) {
        Arrival arrival = node.arrival;
        if (arrival == null) {
            return;
        }
        node.arrival = null;
        requireNonNull(byCell.get(node.cell)).deferred -= arrival.isOfItsCell() ? 1 : 0;
        arriving.remove(node);
        Arrays.stream(arrival.ids).forEach(arrivingByMember::remove);
        node.needers.forEach(needer -> changedNeeders.add(needer.entity));
        changedTargets.addAll(node.named);
        changedNodes.add(node);
        revision++;
        arrival.close();
    }

    void setState(Target target, State state) {
        revision += state == target.state ? 0 : 1;
        target.state = state;
        target.barredIn = null;
        target.retry = target.isSettled() ? null : target.retry;
        reviewSought(target);
    }

    void lookAt(Target target) {
        changedTargets.add(target);
    }

    boolean hasChanges() {
        return !(changedNeeders.isEmpty()
                && changedTargets.isEmpty()
                && changedNodes.isEmpty()
                && changedCells.isEmpty()
                && untold.isEmpty());
    }

    void catchUp() {
        while (hasChanges()) {
            onChange.run();
            drain(changedCells, this::review);
            drain(changedNeeders, this::review);
            drain(changedTargets, this::review);
            drain(changedNodes, this::review);
            // A node must not be judged while one of its links is still to be made.
            if (changedNeeders.isEmpty() && changedTargets.isEmpty()) {
                holds.settle();
                drain(untold, this::tell);
            }
        }
    }

    /** One that runs out of memory stays listed. */
    private static <T> void drain(ObjectLinkedOpenHashSet<T> changed, Consumer<T> review) {
        while (!changed.isEmpty()) {
            T first = changed.first();
            review.accept(first);
            changed.remove(first);
        }
    }

    private void touch(long id) {
        Target target = targets.get(id);
        if (target != null) {
            changedTargets.add(target);
        }
        Node node = arrivingByMember.get(id);
        if (node != null) {
            changedNodes.add(node);
        }
    }

    private void review(Cell cell) {
        Listing listing = byCell.get(cell);
        CellRules.Facts facts = CellRules.Facts.of(cell);
        if (listing != null && !facts.equals(listing.facts)) {
            listing.facts = facts;
            changedNodes.addAll(listing.nodes);
        }
    }

    private void review(LiveEntity entity) {
        Node waiting = arrivingByMember.get(entity.id);
        boolean counts = world.built(entity.id) == entity
                ? !(entity.owner instanceof LiveProxy)
                : waiting != null && waiting.group == entity.owner;
        LongList ids = counts ? NeedsType.targetsOf(entity, world.types) : LongList.of();
        Group group = entity.owner instanceof Group owner ? owner : null;
        Needer before = needers.get(entity);
        if (before != null) {
            changedNodes.add(before.node);
            if (before.node.group == group && before.ids.equals(ids)) {
                return;
            }
            unlink(before);
        }
        if (!ids.isEmpty()) {
            link(entity, group == null ? new Node(null) : nodes.computeIfAbsent(group, Node::new), ids);
        }
    }

    private void link(LiveEntity entity, Node node, LongList ids) {
        Needer needer = new Needer(entity, node, ids, new ArrayList<>(ids.size()));
        needers.put(entity, needer);
        node.needers.add(needer);
        for (int i = 0; i < ids.size(); i++) {
            Target target = targets.computeIfAbsent(ids.getLong(i), Target::new);
            needer.targets.add(target);
            target.needers.add(needer);
            changedTargets.add(target);
        }
        changedNodes.add(node);
        holds.raise(node);
    }

    private void unlink(Needer needer) {
        needers.remove(needer.entity);
        needer.node.needers.remove(needer);
        for (Target target : needer.targets) {
            target.needers.remove(needer);
            changedTargets.add(target);
            if (target.node != null && needer.node.gives() != Aim.RELEASED) {
                holds.doubt(target.node);
            }
        }
    }

    private void review(Target target) {
        // This builds a row, which would otherwise leave with its cell unasked.
        LiveEntity entity = target.needers.isEmpty() ? null : world.get(target.id);
        Node node = null;
        if (target.needers.isEmpty()) {
            targets.remove(target.id, target);
        } else if (entity == null) {
            node = arrivingByMember.get(target.id);
        } else if (entity.owner instanceof Group group) {
            node = nodes.computeIfAbsent(group, Node::new);
        }
        if (node != target.node) {
            move(target, node);
        }
        if (node != null) {
            changedNodes.add(node);
        }
        if (entity != null || node != null) {
            setState(target, entity != null ? State.STANDS : State.ARRIVING);
        } else {
            boolean isKnown = target.state == State.MISSING || target.state == State.FAILED;
            setState(target, isKnown ? target.state : State.AWAY);
        }
    }

    private void move(Target target, @Nullable Node to) {
        Node from = target.node;
        target.node = to;
        if (from != null) {
            from.named.remove(target);
            holds.doubt(from);
            changedNodes.add(from);
        }
        if (to != null) {
            to.named.add(target);
            holds.doubt(to);
        }
    }

    private void reviewSought(Target target) {
        boolean isSought =
                (target.state == State.AWAY || target.state == State.FAILED) && target.asked() != Aim.RELEASED;
        if (isSought ? sought.add(target) : sought.remove(target)) {
            revision++;
        }
    }

    private void review(Node node) {
        if (node.arrival != null && !node.arrival.isCurrent()) {
            endArrival(node);
        }
        Group group = node.group;
        Aim own = Aim.ACTIVE;
        if (group != null && nodes.get(group) == node) {
            list(node, group.cell());
            own = CellRules.own(group, node.arrival == null, node.own);
            Aim ceiling = rules.ceiling(group.cell());
            if (ceiling != node.ceiling) {
                node.ceiling = ceiling;
                holds.doubt(node);
            }
        }
        Aim before = node.own;
        node.own = own;
        if (own.isBelow(before)) {
            holds.lower(node);
        } else if (own != before) {
            holds.raise(node);
        }
        untold.add(node);
    }

    private void tell(Node node) {
        Group group = node.group;
        if (group == null || nodes.get(group) != node) {
            return;
        }
        if (node.arrival != null && !node.arrival.isOfItsCell() && node.need == Aim.RELEASED) {
            endArrival(node);
            return;
        }
        boolean stands = node.arrival == null && group.exists() && world.built(group.root.id) == group.root;
        boolean changed = group.need() != node.need;
        group.setNeed(node.need, !node.named.isEmpty());
        if (changed && stands && group.cell().aim() != Aim.ACTIVE) {
            group.cell().setSorted(false);
        }
        if (stands && node.need == Aim.ACTIVE && !group.isActive()) {
            toActivate.add(node);
        } else {
            toActivate.remove(node);
        }
        if (node.needers.isEmpty() && node.named.isEmpty() && node.arrival == null) {
            nodes.remove(group);
            unlist(node);
        }
    }

    private Listing list(Node node, Cell cell) {
        if (node.cell != cell) {
            unlist(node);
            node.cell = cell;
            byCell.computeIfAbsent(cell, Listing::new).nodes.add(node);
        }
        return requireNonNull(byCell.get(cell));
    }

    private void unlist(Node node) {
        Listing listing = byCell.get(node.cell);
        if (listing != null && listing.nodes.remove(node) && listing.nodes.isEmpty()) {
            byCell.remove(node.cell);
        }
        node.cell = null;
    }
}
