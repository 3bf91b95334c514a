package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.option.Filing;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import java.util.List;

/** Asks for a key that the game has used, and tries to use it again. */
final class KeyPlay {
    private final Game game;

    KeyPlay(Game game) {
        this.game = game;
    }

    void act() {
        String key = game.pick(List.copyOf(game.keys));
        game.did("ask for the key " + key);
        Thing thing = game.expected.get(key);
        Entity found = game.run.entities.byKey(key);
        if (thing == null) {
            Check.equal(found, null, "what has a key that is free", key);
            return;
        }
        if (found != null && thing.handle != null) {
            Check.equal(found, thing.handle, "what has the key", thing);
        }
        // A child's tag has a dot. A generated key is known once its cell has been made.
        boolean namesARoot = thing.parent == null || !(key.contains(".") || game.keysOfChildren.contains(key));
        if (namesARoot && (thing.stands() || !key.startsWith("g"))) {
            Check.that(found != null, "a root is found by its key", thing);
            addAgain(key);
        }
    }

    private void addAgain(String key) {
        try {
            game.run.streaming.add(
                    List.of(EntityRecord.named("twin").withKey(key)), new Filing().layer(Game.LAYERS.get(0)));
        } catch (InputException refused) {
            Check.that(refused.getMessage().contains("is taken"), "the refusal is for the key", refused);
            return;
        }
        throw new AssertionError("two roots have the key " + key);
    }
}
