package dev.vicinity.builtin;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The sounds that need no asset file. Each is mono, and the same on every run. */
public final class BuiltinSounds {
    /** Samples in a second. */
    public static final int RATE = 22_050;

    private static final String PREFIX = BuiltinAssets.PREFIX + "sounds.";
    private static final Map<String, Supplier<float[]>> RECIPES = Map.of(
            PREFIX + "fire", BuiltinSounds::fire,
            PREFIX + "wind", BuiltinSounds::wind,
            PREFIX + "door", BuiltinSounds::door,
            PREFIX + "step", BuiltinSounds::step,
            PREFIX + "chime", BuiltinSounds::chime);

    private BuiltinSounds() {}

    /** Returns the full name of every sound, sorted. */
    public static List<String> names() {
        return RECIPES.keySet().stream().sorted().toList();
    }

    /** Returns new samples, from -1 to 1, of the sound of that full name, or null if there is none. */
    public static float @Nullable [] samples(String name) {
        Supplier<float[]> recipe = RECIPES.get(name);
        return recipe == null ? null : recipe.get();
    }

    private static float[] fire() {
        Random dice = new Random(1);
        float[] sound = loopingNoise(5, 0.03, dice);
        scaleTo(sound, 0.2);
        for (int crackle = 0; crackle < 110; crackle++) {
            int start = dice.nextInt(sound.length);
            double loudness = 0.08 + Math.pow(dice.nextDouble(), 5);
            double decay = RATE * (0.0006 + 0.004 * dice.nextDouble());
            for (int i = 0; i < 8 * decay; i++) {
                sound[(start + i) % sound.length] += (float) (loudness * Math.exp(-i / decay) * dice.nextDouble(-1, 1));
            }
        }
        return scaleTo(sound, 0.85);
    }

    private static float[] wind() {
        float[] sound = loopingNoise(8, 0.07, new Random(2));
        for (int i = 0; i < sound.length; i++) {
            double turn = 2 * Math.PI * i / sound.length;
            sound[i] *= (float) (0.6 + 0.25 * Math.sin(turn) + 0.15 * Math.sin(3 * turn + 1));
        }
        return scaleTo(sound, 0.5);
    }

    /** A latch, a hinge that sticks and slips ever faster, and a knock. */
    private static float[] door() {
        Random dice = new Random(3);
        float[] sound = new float[RATE * 5 / 4];
        ring(sound, 0, 1900, 0.008, 0.6);
        ring(sound, 0.04, 1250, 0.012, 0.5);
        for (double at = 0.14; at < 0.85; at += dice.nextDouble(0.9, 1.1) / (20 + 130 * at)) {
            double loudness = 0.3 * Math.sin(Math.PI * (at - 0.1) / 0.8);
            ring(sound, at, 480 + 260 * at, 0.006, loudness);
            ring(sound, at, 1350 + 300 * at, 0.003, loudness / 2);
        }
        ring(sound, 0.9, 95, 0.04, 0.9);
        ring(sound, 0.9, 215, 0.025, 0.5);
        return scaleTo(sound, 0.8);
    }

    private static float[] step() {
        float[] sound = scaleTo(loopingNoise(0.2, 0.25, new Random(4)), 1);
        for (int i = 0; i < sound.length; i++) {
            sound[i] *= (float) (Math.min(1, i / 80.0) * Math.exp(-i / (0.028 * RATE)));
        }
        ring(sound, 0, 85, 0.022, 0.8);
        return scaleTo(sound, 0.6);
    }

    private static float[] chime() {
        float[] sound = new float[RATE * 3 / 2];
        ring(sound, 0, 880, 0.18, 1);
        ring(sound, 0, 2430, 0.07, 0.3);
        ring(sound, 0.11, 1320, 0.17, 0.8);
        return scaleTo(sound, 0.6);
    }

    /** The filter goes round twice, so that the end leads into the start. A lower {@code brightness} is a deeper noise. */
    private static float[] loopingNoise(double seconds, double brightness, Random dice) {
        double[] white = dice.doubles((int) (seconds * RATE), -1, 1).toArray();
        float[] sound = new float[white.length];
        double level = 0;
        for (int i = 0; i < 2 * white.length; i++) {
            level += brightness * (white[i % white.length] - level);
            sound[i % white.length] = (float) level;
        }
        return sound;
    }

    private static void ring(float[] sound, double at, double hertz, double decay, double loudness) {
        int start = (int) (at * RATE);
        for (int i = 0; i < 8 * decay * RATE && start + i < sound.length; i++) {
            double time = (double) i / RATE;
            sound[start + i] += (float) (loudness * Math.exp(-time / decay) * Math.sin(2 * Math.PI * hertz * time));
        }
    }

    private static float[] scaleTo(float[] sound, double peak) {
        float loudest = 0;
        for (float sample : sound) {
            loudest = Math.max(loudest, Math.abs(sample));
        }
        for (int i = 0; i < sound.length; i++) {
            sound[i] *= (float) (peak / loudest);
        }
        return sound;
    }
}
