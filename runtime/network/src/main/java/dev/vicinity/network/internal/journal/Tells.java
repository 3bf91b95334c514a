package dev.vicinity.network.internal.journal;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.overlay.GroupMover;
import dev.vicinity.record.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** What {@code tell} has been given, until the end of the frame. */
public final class Tells {
    public static final String TOLD = "told";

    /** A hook may tell in its turn. What is left after so many rounds waits for the next frame. */
    private static final int MOST_ROUNDS = 8;

    public record Tell(long entity, String name, Table content) {}

    private final World world;
    private final GroupMover mover;
    private final Manifest manifest;
    private final Deque<Tell> due = new ArrayDeque<>();

    public Tells(World world, GroupMover mover, Manifest manifest) {
        this.world = world;
        this.mover = mover;
        this.manifest = manifest;
    }

    public Deque<Tell> due() {
        return due;
    }

    /** Runs those whose entities are here, and hands on the others. */
    public void run(Consumer<Tell> elsewhere) {
        for (int round = 0; round < MOST_ROUNDS && !due.isEmpty(); round++) {
            for (int left = due.size(); left > 0 && !due.isEmpty(); left--) {
                Tell tell = due.remove();
                if (!deliver(tell)) {
                    elsewhere.accept(tell);
                }
            }
        }
    }

    /** Returns whether the entity is here, standing or not. */
    public boolean deliver(Tell tell) {
        if (world.has(tell.entity)) {
            send(tell);
            return true;
        }
        GroupFinder.Found found = mover.find(tell.entity);
        if (found == null || !manifest.isOpen(found.cell())) {
            return false;
        }
        mover.edit(found, root -> send(tell));
        return true;
    }

    private void send(Tell tell) {
        LiveEntity entity = world.require(tell.entity);
        entity.components().names().stream()
                .map(entity::running)
                .filter(Objects::nonNull)
                .toList()
                .forEach(component -> world.hooks.sendEvenIfDormant(component, TOLD, List.of(tell.name, tell.content)));
    }
}
