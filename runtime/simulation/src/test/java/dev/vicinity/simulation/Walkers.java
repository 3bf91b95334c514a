package dev.vicinity.simulation;

import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.Glance;
import dev.vicinity.living.Living;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A game's animated people and its fires. One who is still stays at one time in the clip, whatever befalls the group. */
final class Walkers {
    private static final String PERSON = "@builtin::meshes.person";
    private static final double STILL_AT = 0.375;

    private Walkers() {}

    static EntityRecord dress(EntityRecord record, Random dice) {
        return switch (dice.nextInt(12)) {
            case 0 -> record.withModel(PERSON).withComponent("Animator", Table.of("clip", "walk"));
            case 1 ->
                record.withModel(PERSON)
                        .withComponent("Animator", Table.of("clip", "idle", "time", STILL_AT, "speed", 0));
            case 2, 3 -> record.withComponent("Particles", Table.of("preset", dice.nextBoolean() ? "fire" : "smoke"));
            default -> record;
        };
    }

    /** Returns false if the entity has no animator. */
    static boolean play(Game game, Entity entity) {
        Component animator = entity.component("Animator");
        if (animator != null && animator.number("speed") != 0) {
            game.did("play a clip of " + entity);
            animator.set("loop", game.oneIn(2));
            Living.of(game.run.world)
                    .animators()
                    .play(animator, game.pick(List.of("idle", "walk")), game.random.nextInt(2));
        }
        return animator != null;
    }

    static void check(Run run) {
        List<Vector3f> plumes = new ArrayList<>();
        run.world.sceneRoot().updateGeometricState();
        run.world.sceneRoot().depthFirstTraversal((Spatial each) -> {
            if (each instanceof Geometry && "Particles".equals(each.getName())) {
                plumes.add(each.getWorldTranslation());
            }
        });
        int burning = 0;
        int seen = 0;
        for (Entity entity : run.entities.findAll("*")) {
            Glance glance = Glance.at(entity);
            if (glance.has("Particles") && glance.isActive()) {
                burning++;
                seen += Census.mustBeDrawn(glance) ? 1 : 0;
            }
            if (glance.components().get("Animator") instanceof Table fields
                    && Double.valueOf(0).equals(fields.get("speed"))) {
                Check.equal(entity.component("Animator").get("time"), STILL_AT, "the time", entity);
            }
        }
        Check.that(plumes.size() >= seen && plumes.size() <= burning, "each fire that is seen has one plume", plumes);
    }
}
