package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.Glance;
import java.util.function.Predicate;
import org.joml.Vector3d;

/** What one entity should be like. The entity carries the same {@code tag} as an attribute, whatever its id. */
final class Thing {
    enum Kind {
        /** The game does with it as it likes. */
        PLAIN,
        /** Each run's script spawns it. The game moves it, and puts things under it. */
        SCRIPTED,
        /** The same, but it has a source and may ride on what came from the store. */
        PLAYER,
        /** A deck, or a body that rests on one. */
        RESTING,
        /** A body that goes where physics takes it. */
        ROLLING,
        /** An agent, which only {@link Couriers} plays with. */
        WALKING;

        boolean isLeftAlone() {
            return this == RESTING || this == ROLLING || this == WALKING;
        }
    }

    final String tag;
    final Vector3d worldPosition;
    Kind kind = Kind.PLAIN;

    /** Null until the game has met it. */
    Entity handle;

    Thing parent;
    double mark;

    /** The seconds that its timer has left, or null. */
    Double alarmIn;

    /** Null unless it is an agent on its way. */
    Couriers.Errand errand;

    boolean replicated;
    boolean hasSource;

    /** The tag of the thing whose handle it keeps in an attribute, or null. */
    String friend;

    /** Null unless it is a captured spatial. */
    CapturedPlay.Chest chest;

    /** Set on a group's root alone. */
    String layer;

    /** Whether it came from the store, as the manual defines that. */
    boolean fromStore;

    Thing(String tag, Vector3d worldPosition) {
        this.tag = tag;
        this.worldPosition = worldPosition;
    }

    static String tagOf(Entity entity) {
        return (String) Glance.at(entity).attributes().get("tag");
    }

    /** With no parent, and no handle. */
    Thing copy() {
        Thing copy = new Thing(tag, new Vector3d(worldPosition));
        copy.kind = kind;
        copy.mark = mark;
        copy.alarmIn = alarmIn;
        copy.errand = errand;
        copy.replicated = replicated;
        copy.hasSource = hasSource;
        copy.friend = friend;
        copy.chest = chest;
        copy.layer = layer;
        copy.fromStore = fromStore;
        return copy;
    }

    /** The root of its tree, or the rider that carries it. */
    Thing top() {
        return parent == null || kind == Kind.PLAYER ? this : parent.top();
    }

    Thing root() {
        return parent == null ? this : parent.root();
    }

    boolean isLoose() {
        return fromStore && !isInGroup();
    }

    /** Whether it passes, or an ancestor does, up to its {@link #top}. */
    boolean isAtOrBelow(Predicate<Thing> test) {
        return test.test(this) || (this != top() && parent.isAtOrBelow(test));
    }

    boolean isInGroup() {
        return top().layer != null;
    }

    boolean isUnder(Thing other) {
        return this == other || (parent != null && parent.isUnder(other));
    }

    boolean stands() {
        return handle != null && handle.exists();
    }

    @Override
    public String toString() {
        return tag + " (" + (handle == null ? "not met" : handle.id()) + ", in " + top().layer + " under " + top().tag
                + ", at " + worldPosition + ")";
    }
}
