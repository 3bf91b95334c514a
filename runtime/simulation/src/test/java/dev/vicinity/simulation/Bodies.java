package dev.vicinity.simulation;

import dev.vicinity.option.Filing;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;

/** A game's physics: crates that rest on decks of other cells and layers, in their triggers, and balls that are thrown at the terrain. */
final class Bodies {
    static final List<String> LAYERS = List.of("decks", "crates");

    /** Too high for a source to count as going with a crate. */
    private static final int DECK_HEIGHT = 75;

    private static final int DECKS = 6;
    private static final int BALLS = 4;

    private Bodies() {}

    static void add(Game game) {
        Random dice = new Random(game.seed);
        for (int i = 0; i < DECKS; i++) {
            Vector3d deck = new Vector3d(64 * (i % 3 - 1) + dice.nextInt(-4, 5), DECK_HEIGHT, 64 * (i / 3) - 30);
            Vector3d crate = new Vector3d(dice.nextInt(-22, 23), 1, dice.nextInt(-22, 23)).add(deck);
            add(
                    game,
                    solid("deck" + i, deck, "box")
                            .scaled(50, 1, 50)
                            .withComponent("Trigger", Table.of("size", Table.of("y", 4)))
                            .withComponent(TriggerWatch.TYPE, Table.EMPTY),
                    i % 3 == 0 ? 1 : 0,
                    Thing.Kind.RESTING);
            add(game, solid("crate" + i, crate, "box").withComponent("RigidBody", Table.EMPTY), 1, Thing.Kind.RESTING);
        }
        for (int i = 0; game.has(Feature.TERRAIN) && i < BALLS; i++) {
            Table velocity = Table.of("x", dice.nextInt(-20, 21), "y", -dice.nextInt(100));
            EntityRecord ball = solid("ball" + i, new Vector3d(dice.nextInt(-100, 100), 20, 30 * i), "sphere");
            add(game, ball.withComponent("RigidBody", Table.of("velocity", velocity)), 1, Thing.Kind.ROLLING);
        }
    }

    private static EntityRecord solid(String tag, Vector3d at, String shape) {
        return Game.tagged(tag, tag, at).withComponent("Collider", Table.of("shape", shape));
    }

    private static void add(Game game, EntityRecord record, int layer, Thing.Kind kind) {
        EntityPlay.add(game, record, new Filing().layer(LAYERS.get(layer))).kind = kind;
    }
}
