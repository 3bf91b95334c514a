package dev.vicinity.simulation;

import dev.vicinity.ground.RayHit;
import dev.vicinity.ground.StampHandle;
import dev.vicinity.ground.Terrain;
import dev.vicinity.record.Stamp;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;

/** A game's stamps. Whatever is baked, saved and restored, the world has those that the model has, in the same order. */
final class StampPlay {
    private static final int MOST = 6;

    private StampPlay() {}

    static void act(Game game) {
        List<Stamp> expected = game.expected.stamps;
        Terrain terrain = game.run.ground.terrain();
        int which = game.random.nextInt(MOST);
        Stamp stamp = any(game);
        if (which >= expected.size()) {
            game.did("add " + stamp);
            var unused = stamp instanceof Stamp.Road road
                    ? terrain.road(road)
                    : stamp instanceof Stamp.Hole hole ? terrain.hole(hole) : terrain.flatten((Stamp.Flatten) stamp);
            expected.add(stamp);
        } else if (game.oneIn(3)) {
            game.did("remove stamp " + which);
            terrain.stamps().get(which).remove();
            expected.remove(which);
        } else {
            game.did("set stamp " + which + " to " + stamp);
            terrain.stamps().get(which).set(stamp);
            expected.set(which, stamp);
        }
    }

    static void removeAll(Game game) {
        game.run.ground.terrain().stamps().forEach(StampHandle::remove);
        game.expected.stamps.clear();
    }

    static void check(Game game) {
        Check.equal(
                game.run.ground.terrain().stamps().stream()
                        .map(StampHandle::stamp)
                        .toList(),
                game.expected.stamps,
                "the stamps",
                "the world");
    }

    /** No tile is left as an earlier stamp had it, however its builds have failed. */
    static void checkSettled(Game game) {
        Terrain terrain = game.run.ground.terrain();
        Random dice = new Random(game.seed);
        for (int i = 0; game.run.terrain != null && i < 40; i++) {
            Vector3d at =
                    game.run.sources.get(i % 2).position().add(dice.nextDouble(-40, 40), 0, dice.nextDouble(-40, 40));
            if (terrain.isReady(at)) {
                Double height = terrain.heightAt(at.x, at.z);
                RayHit hit =
                        game.run.ground.physics().raycast(new Vector3d(at.x, 20, at.z), new Vector3d(at.x, -20, at.z));
                if (hit == null || game.run.terrain.equals(hit.entity())) {
                    Check.that(
                            hit == null
                                    ? height == null
                                    : height != null && Math.abs(hit.position().y() - height) < 0.01,
                            "the solid ground is that of heightAt",
                            at);
                }
            }
        }
    }

    private static Stamp any(Game game) {
        // The model has no account of the balls, agents and generated cells that other ground would move.
        boolean keepsAway = game.has(Feature.BODIES) || game.has(Feature.AGENTS) || game.has(Feature.GENERATOR);
        Random dice = game.random;
        double x = dice.nextDouble(-Game.SPAN, Game.SPAN) + (keepsAway ? 5000 : 0);
        double z = dice.nextDouble(-Game.SPAN, Game.SPAN);
        Double height = dice.nextBoolean() ? null : dice.nextDouble(-4, 4);
        return switch (dice.nextInt(3)) {
            case 0 -> new Stamp.Hole(Stamp.Outline.disc(x, z, dice.nextDouble(5, 40)));
            case 1 -> new Stamp.Road(List.of(new Stamp.Point(x, height, z), new Stamp.Point(x + 90, null, -z)));
            default -> new Stamp.Flatten(Stamp.Outline.rectangle(x, z, 80, 50), height, 20, null);
        };
    }
}
