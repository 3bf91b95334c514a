package dev.vicinity.internal.route;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Puts sources where their tracks have them, and switches them on and off to match. */
public final class Replayer {
    private record Move(LiveEntity entity, Vector3dc position, Waypoint waypoint) {}

    private final Roll<Track> roll = new Roll<>();
    private final World world;
    private final Bodies bodies;
    private final List<Move> moves = new ArrayList<>();
    private final Map<LiveSource, Boolean> enabledBefore = new HashMap<>();
    private final Map<LiveSource, Consumer<Vector3d>> followersBefore = new HashMap<>();

    /** By track: whether it has been on yet, and whether it has had a source yet. */
    private final BitSet wanted = new BitSet();

    private final BitSet found = new BitSet();

    public Replayer(List<Track> tracks, World world) {
        this.world = world;
        this.bodies = new Bodies(world);
        tracks.forEach(track -> roll.seats.add(new Roll.Seat<>(track.name(), track)));
    }

    public void place(double time, List<LiveSource> sources) {
        roll.call(sources, name -> null);
        moves.clear();
        for (int i = 0; i < roll.seats.size(); i++) {
            LiveSource source = roll.seats.get(i).source;
            Waypoint now = roll.seats.get(i).value.at(time);
            Vector3dc position = now.position();
            wanted.set(i, wanted.get(i) || position != null);
            if (source == null) {
                continue;
            }
            found.set(i);
            if (source.isEnabled() != (position != null)) {
                enabledBefore.putIfAbsent(source, source.isEnabled());
                source.setEnabled(position != null);
            }
            LiveEntity entity = source.entity;
            if (position != null && entity != null) {
                moves.add(new Move(entity, position, now));
            } else if (position != null) {
                Consumer<Vector3d> follower = source.follower();
                if (follower != null) {
                    followersBefore.put(source, follower);
                }
                source.setPosition(position);
            }
        }
        // A source may ride on another.
        moves.sort(Comparator.comparingInt(move -> depth(move.entity)));
        moves.forEach(this::make);
    }

    /** Undoes what physics has done to the sources since they were placed. */
    public void placeBodiesAgain() {
        moves.stream()
                .filter(move -> !move.entity.isGone() && bodies.carry(move.entity))
                .forEach(this::make);
    }

    /** Refuses the route if a track has been on, and no source was ever there to fly it. */
    public void checkSources(List<LiveSource> sources) {
        BitSet lacking = (BitSet) wanted.clone();
        lacking.andNot(found);
        int index = lacking.nextSetBit(0);
        if (index >= 0) {
            String name = roll.seats.get(index).name;
            List<String> known =
                    sources.stream().map(LiveSource::name).distinct().toList();
            InputException fault = known.contains(name)
                    ? new InputException(
                            "the level has fewer sources named " + Values.describe(name) + " than the route")
                    : InputException.unknown("source", name, known);
            throw fault.in("name").at(index).in("sources");
        }
    }

    /** Has the sources be on or off, and follow cameras and spatials, as the game had them. */
    public void handBack() {
        enabledBefore.forEach(LiveSource::setEnabled);
        enabledBefore.clear();
        followersBefore.forEach(LiveSource::follow);
        followersBefore.clear();
    }

    private void make(Move move) {
        Transform placed =
                move.entity.worldTransform().withPosition(move.position.x(), move.position.y(), move.position.z());
        Quaterniondc rotation = move.waypoint.rotation();
        if (rotation != null) {
            placed = placed.withRotation(rotation);
        }
        LiveEntity parent = move.entity.parent();
        Transform local = move.entity.transform();
        bodies.bringToRest(move.entity);
        world.setTransform(
                move.entity,
                parent == null
                        ? placed
                        : parent.placement().localOf(placed).withScale(local.sx(), local.sy(), local.sz()));
    }

    private static int depth(LiveEntity entity) {
        LiveEntity parent = entity.parent();
        return parent == null ? 0 : 1 + depth(parent);
    }
}
