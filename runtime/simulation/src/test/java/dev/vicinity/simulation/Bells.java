package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.Glance;
import dev.vicinity.internal.lighting.Lamps;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.Random;

/** A game's sounds and lights. A sound that is paused stays at its time, whatever befalls the group. */
final class Bells {
    private static final double PAUSED_AT = 0.625;
    private static final int MOST_SHINING = 2 * Lamps.MOST + 4;

    private Bells() {}

    static EntityRecord dress(EntityRecord record, Random dice) {
        return switch (dice.nextInt(12)) {
            case 0 -> record.withComponent("Sound", Table.of("file", "@builtin::sounds.step"));
            case 1 -> record.withComponent("Sound", Table.of("file", "@builtin::sounds.step", "loop", true));
            case 2 ->
                record.withComponent(
                        "Sound", Table.of("file", "@builtin::sounds.door", "playing", false, "time", PAUSED_AT));
            case 3, 4, 5, 6 -> record.withComponent("Light", Table.EMPTY);
            default -> record;
        };
    }

    static void check(Run run) {
        int lamps = 0;
        for (Entity entity : run.entities.findAll("*")) {
            Glance glance = Glance.at(entity);
            lamps += glance.has("Light") && glance.isActive() ? 1 : 0;
            if (glance.components().get("Sound") instanceof Table fields) {
                if ("@builtin::sounds.door".equals(fields.get("file"))) {
                    Check.equal(fields.get("time"), PAUSED_AT, "the time", entity);
                }
                Check.that(
                        !Boolean.TRUE.equals(fields.get("loop")) || !Boolean.FALSE.equals(fields.get("playing")),
                        "a loop plays on",
                        entity);
            }
        }
        int shining = run.world.sceneRoot().getLocalLightList().size();
        Check.that(shining <= Math.min(lamps, MOST_SHINING), "few lights shine, and only those that stand", shining);
    }
}
