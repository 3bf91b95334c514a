package dev.vicinity.network.internal.peer;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.journal.SpatialParts;
import dev.vicinity.network.internal.tree.Trees;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.Edits;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** Sends each client the trees that are within its radii, and each change to them. */
public final class TreeFeed {
    /** The side, in metres, of the squares in which trees are looked up. */
    private static final double SQUARE = 64;

    private static final class Tree {
        LogEntry entry;
        double x;
        double z;
        long square;
        boolean isAlways;
        long changedIn = -1;

        /** Its entry before that tick. */
        LogEntry before;

        byte @Nullable [] whole;
        byte @Nullable [] change;
        Map<String, Blob> parts = Map.of();
        ToClient.@Nullable Departure departure;

        Tree(LogEntry entry) {
            this.entry = entry;
            this.before = entry;
        }
    }

    private final World world;
    private final Manifest manifest;
    private final Trees trees;
    private final SpatialParts parts;
    private final Long2ObjectMap<Tree> all = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectMap<List<Tree>> squares = new Long2ObjectOpenHashMap<>();
    private final Set<Tree> always = new ObjectLinkedOpenHashSet<>();
    private final Map<Visitor, Set<Tree>> known = new HashMap<>();

    public TreeFeed(World world, Manifest manifest, Trees trees, SpatialParts parts) {
        this.world = world;
        this.manifest = manifest;
        this.trees = trees;
        this.parts = parts;
    }

    public void remove(Visitor visitor) {
        known.remove(visitor);
    }

    public void update(Changes changes, long tick) {
        for (LogEntry entry : changes.trees.values()) {
            Tree tree = all.get(entry.rootId());
            if (!entry.isTombstone()) {
                change(tree, entry, tick);
            } else if (tree != null) {
                all.remove(entry.rootId());
                always.remove(tree);
                leaveSquare(tree);
                tree.departure = Departures.of(entry.rootId(), changes, world);
            }
        }
    }

    /** Call it in every tick, once the changes are in. With {@code placed} its own avatar is sent, even if that has only moved. */
    public void serve(Visitor visitor, long tick, List<ToServer.Eye> eyes, boolean placed) {
        Set<Tree> has = known.computeIfAbsent(visitor, unused -> new ObjectLinkedOpenHashSet<>());
        Tree own = all.get(visitor.avatar());
        for (Iterator<Tree> each = has.iterator(); each.hasNext(); ) {
            Tree tree = each.next();
            if (tree.departure != null || !(tree == own || tree.isAlways || isKept(tree, eyes))) {
                each.remove();
                visitor.send(new ToClient.DropTree(
                        tree.entry.rootId(), Objects.requireNonNullElse(tree.departure, ToClient.Departure.RELEASED)));
            } else if (tree == own) {
                // The client is not sent its own moves, so it has no entry that a patch would fit.
                if (placed || (tree.changedIn == tick && !tree.entry.isSameButForPlace(tree.before))) {
                    sendWhole(visitor, tree);
                }
            } else if (tree.changedIn == tick) {
                sendChange(visitor, tree);
            }
        }
        if (own != null && has.add(own)) {
            sendWhole(visitor, own);
        }
        for (Tree tree : always) {
            if (has.add(tree)) {
                sendWhole(visitor, tree);
            }
        }
        Torus torus = manifest.torus();
        for (ToServer.Eye eye : eyes) {
            for (double x : torus.repeatsOfX(eye.x())) {
                for (double z : torus.repeatsOfZ(eye.z())) {
                    enter(visitor, has, x, z, eye.load());
                }
            }
        }
    }

    private void change(@Nullable Tree existing, LogEntry entry, long tick) {
        Tree tree = existing != null ? existing : new Tree(entry);
        tree.before = tree.entry;
        tree.entry = entry;
        tree.changedIn = tick;
        tree.whole = null;
        tree.change = null;
        Transform place = entry.rootTransform();
        tree.x = place.x();
        tree.z = place.z();
        long square = CellKey.pack(index(tree.x), index(tree.z));
        if (existing == null) {
            all.put(entry.rootId(), tree);
        } else if (square != tree.square) {
            leaveSquare(tree);
        }
        if (existing == null || square != tree.square) {
            tree.square = square;
            squares.computeIfAbsent(square, (long unused) -> new ArrayList<>()).add(tree);
        }
        if (tree.isAlways != trees.isAlways(entry)) {
            tree.isAlways = !tree.isAlways;
            var unused = tree.isAlways ? always.add(tree) : always.remove(tree);
        }
    }

    private void leaveSquare(Tree tree) {
        List<Tree> square = requireNonNull(squares.get(tree.square));
        square.remove(tree);
        if (square.isEmpty()) {
            squares.remove(tree.square);
        }
    }

    private boolean isKept(Tree tree, List<ToServer.Eye> eyes) {
        Torus torus = manifest.torus();
        for (int i = 0; i < eyes.size(); i++) {
            ToServer.Eye eye = eyes.get(i);
            double dx = tree.x + torus.shiftX(tree.x, eye.x()) - eye.x();
            double dz = tree.z + torus.shiftZ(tree.z, eye.z()) - eye.z();
            if (dx * dx + dz * dz <= eye.unload() * eye.unload()) {
                return true;
            }
        }
        return false;
    }

    private void enter(Visitor visitor, Set<Tree> has, double x, double z, double radius) {
        for (int column = index(x - radius); column <= index(x + radius); column++) {
            for (int row = index(z - radius); row <= index(z + radius); row++) {
                List<Tree> square = squares.get(CellKey.pack(column, row));
                for (int i = 0; square != null && i < square.size(); i++) {
                    Tree tree = square.get(i);
                    if (Vector2d.distanceSquared(tree.x, tree.z, x, z) <= radius * radius && has.add(tree)) {
                        sendWhole(visitor, tree);
                    }
                }
            }
        }
    }

    private void sendWhole(Visitor visitor, Tree tree) {
        if (tree.whole == null) {
            tree.whole = Codec.encode(new ToClient.PutTree(tree.entry));
        }
        visitor.sendParts(parts.neededBy(tree.entry));
        visitor.send(tree.whole);
    }

    private void sendChange(Visitor visitor, Tree tree) {
        if (tree.change == null) {
            tree.change =
                    Codec.encode(new ToClient.PatchTree(tree.entry.rootId(), Edits.between(tree.before, tree.entry)));
            tree.parts = tree.entry.isSameButForPlace(tree.before) ? Map.of() : parts.neededBy(tree.entry);
        }
        if (!tree.parts.isEmpty()) {
            visitor.sendParts(tree.parts);
        }
        visitor.send(tree.change);
    }

    private static int index(double coordinate) {
        return (int) Math.floor(coordinate / SQUARE);
    }
}
