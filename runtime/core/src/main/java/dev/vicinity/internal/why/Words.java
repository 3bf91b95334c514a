package dev.vicinity.internal.why;

import dev.vicinity.internal.residency.Place;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Numbers and names as a sentence has them. */
final class Words {
    private Words() {}

    /** To a tenth of a metre, but never 0 for a distance that is not. */
    static String metres(double distance) {
        return tenths(distance) + " m";
    }

    static String seconds(double time) {
        return tenths(time) + " s";
    }

    static String height(double y) {
        return (y < 0 ? "-" : "") + metres(Math.abs(y));
    }

    static String place(Transform at, boolean withHeight) {
        return "x = " + Math.round(at.x()) + (withHeight ? ", y = " + Math.round(at.y()) : "") + ", z = "
                + Math.round(at.z());
    }

    static String count(long number, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
    }

    static String entity(long id, String name, @Nullable String key) {
        return "entity " + (name.isEmpty() ? id : Values.describe(name))
                + (key == null ? "" : " with the key " + Values.describe(key));
    }

    static String source(String name) {
        return name.isEmpty() ? "an unnamed source" : "the source " + Values.describe(name);
    }

    static String cell(Place place, String layer) {
        return "cell " + place.lattice().text(place.key(), place.storey()) + " of layer " + Values.describe(layer);
    }

    static String noSource(boolean anyOff, boolean anyExcludes) {
        if (anyExcludes) {
            return "every enabled source excludes: " + (anyOff ? "enable" : "add") + " one that includes";
        }
        return anyOff
                ? "no source is enabled: set one's enabled to true"
                : "there is no source: give the player a StreamingSource component, or call streaming.addSource";
    }

    static String names(List<String> names) {
        return names.stream().limit(3).map(Values::describe).collect(Collectors.joining(", "))
                + (names.size() > 3 ? " and " + (names.size() - 3) + " more" : "");
    }

    private static String tenths(double amount) {
        return Values.describe(amount > 0 ? Math.max(Math.rint(amount * 10) / 10, 0.1) : 0.0);
    }

    static String sentence(String clause) {
        return Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".";
    }
}
