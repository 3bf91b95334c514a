package dev.vicinity.servers;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3dc;

/** One entity as the model knows it, with all that has been done to it. */
final class Thing {
    /** Where an entity is: under a parent, or with 0 in the world. */
    record Place(long parent, Vector3dc position) {}

    final String tag;
    final long id;
    final Place firstPlace;
    final boolean hasScript;
    final List<Deed> deeds = new ArrayList<>();

    /** The player whose avatar it is, or null. */
    String player;

    Thing(String tag, long id, Place firstPlace, boolean hasScript) {
        this.tag = tag;
        this.id = id;
        this.firstPlace = firstPlace;
        this.hasScript = hasScript;
    }

    Stream<Deed> deeds(Deed.Kind kind) {
        return deeds.stream().filter(deed -> deed.kind == kind);
    }

    /** Whether no crash can have undone its making, and nothing has tried to end it. */
    boolean mustExist() {
        return deeds.stream()
                .noneMatch(deed -> deed.kind == Deed.Kind.DESTROY
                        || (deed.kind == Deed.Kind.CREATE && deed.fate != Deed.Fate.SAFE));
    }

    @Override
    public String toString() {
        return tag + "#" + id;
    }
}
