package dev.vicinity.player.measure;

import org.jspecify.annotations.Nullable;

/** No pop-in within so many metres, and perhaps no more than so many bytes of standing content and its art. */
public record Demands(double metres, @Nullable Long bytes) {
    boolean affords(Trial trial) {
        return bytes == null || trial.bytes() <= bytes;
    }

    /** Inside too small a radius, content may show no fault only because it never comes at all. */
    boolean showsNoPopIn(Trial trial) {
        Setting setting = trial.setting();
        return trial.isClean() && setting.dials().stream().allMatch(dial -> setting.radius(dial) >= metres);
    }

    boolean areMetBy(Trial trial) {
        return showsNoPopIn(trial) && affords(trial);
    }

    String describe() {
        return "no pop-in within " + Units.metres(metres)
                + (bytes == null ? "" : ", and at most " + Units.bytes((double) bytes) + " resident");
    }
}
