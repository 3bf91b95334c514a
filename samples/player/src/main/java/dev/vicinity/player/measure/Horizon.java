package dev.vicinity.player.measure;

import static java.util.Comparator.comparingDouble;

import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.info.ProxyInfo;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.tuning.Retuning;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import dev.vicinity.player.measure.RadiiInForce.Reach;
import dev.vicinity.player.measure.Setting.Pair;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where the far field is to end while a search changes the radii that it would follow. */
public final class Horizon {
    /** What {@code --horizon} takes for a far field that follows the tuned radii. */
    public static final double FOLLOWS = 0;

    private static final Knob PIN = Knob.world("proxyRadius");
    private static final Knob UNLOAD_PIN = Knob.world("proxyUnloadRadius");

    private final boolean isAsked;
    private final WorldRule before;
    private final Map<Dial, Pair> radiiBefore;

    /** Null if it is to follow. */
    private final @Nullable Band wanted;

    /** {@code asked} is in metres, or {@link #FOLLOWS}. Null keeps the horizon of the level as it is. */
    public Horizon(Vicinity world, Setting setting, RadiiInForce radii, @Nullable Double asked) {
        before = LevelView.of(world).rules().world();
        radiiBefore = setting.radii();
        isAsked = asked != null;
        if (asked == null) {
            wanted = present(shown(world, radii));
        } else {
            wanted = asked == FOLLOWS ? null : pinnedAt(asked);
        }
    }

    /** The pins that go with some radii, or none if the level has those already. */
    Tuning changedPins(Map<Dial, Pair> radii) {
        Band pins = pins(radii);
        boolean same = pins == null
                ? before.proxyPin() == null && before.proxyUnloadPin() == null
                : before.proxyPin() != null && pins.equals(before.far(before.content()));
        return same ? Tuning.EMPTY : pins == null ? naming(null, null) : naming(pins.inner(), pins.outer());
    }

    /** What undoes the pins of an earlier replay. */
    Tuning pinsBefore() {
        return naming(before.proxyPin(), before.proxyUnloadPin());
    }

    /** An unload radius that comes to reach them carries them along. */
    @Nullable
    Band pins(Map<Dial, Pair> radii) {
        if (wanted == null) {
            return null;
        }
        double widest = before.content().outer();
        for (Map.Entry<Dial, Pair> each : radii.entrySet()) {
            if (each.getKey().knob().scope() == Scope.WORLD) {
                widest = each.getValue().unload();
            }
        }
        for (Map.Entry<Dial, Pair> each : radii.entrySet()) {
            if (radiiBefore.getOrDefault(each.getKey(), each.getValue()).unload() < wanted.inner() || isAsked) {
                widest = Math.max(widest, each.getValue().unload());
            }
        }
        double carried = Retuning.justBeyond(widest);
        return widest < wanted.inner()
                ? wanted
                : new Band(carried, Math.max(wanted.outer(), Retuning.justBeyond(carried)));
    }

    /** The furthest that the search could move. There is one pin, so it must also serve each other reach inside it. */
    private @Nullable Band present(List<Reach> shown) {
        Band furthest = shown.stream()
                .filter(reach -> radiiBefore.keySet().stream()
                        .anyMatch(dial -> dial.layers().contains(reach.layer())
                                && dial.sources().contains(reach.source())))
                .map(Reach::far)
                .max(comparingDouble(Band::inner))
                .orElse(
                        before.proxyPin() == null && before.proxyUnloadPin() == null
                                ? null
                                : before.far(before.content()));
        for (Reach reach : shown) {
            if (furthest != null && reach.content().outer() < furthest.inner()) {
                furthest = furthest.atLeast(reach.far());
            }
        }
        return furthest;
    }

    /** Those whose far field shows something, nearest first: all, if nothing has proxies yet or terrain is drawn that far. */
    private static List<Reach> shown(Vicinity world, RadiiInForce radii) {
        Streaming streaming = world.streaming();
        Set<String> layers = streaming.proxies().stream().map(ProxyInfo::layer).collect(Collectors.toSet());
        boolean terrainFollows = LevelView.of(world).entities().stream()
                .map(LevelView::terrainOf)
                .anyMatch(fields -> fields != null && !(fields.get("drawRadius") instanceof Double own && own > 0));
        return radii.reaches().stream()
                .filter(reach -> layers.isEmpty() || terrainFollows || layers.contains(reach.layer()))
                .sorted(comparingDouble(reach -> reach.content().outer()))
                .toList();
    }

    private static Band pinnedAt(double metres) {
        WorldRule pinned =
                WorldRule.DEFAULT.changedBy(new Settings().loadRadius(0).proxyRadius(metres));
        return pinned.far(pinned.content());
    }

    private static Tuning naming(@Nullable Double pin, @Nullable Double unloadPin) {
        Tuning first = pin == null ? Tuning.EMPTY.inheriting(PIN) : Tuning.EMPTY.with(PIN, pin);
        return unloadPin == null ? first.inheriting(UNLOAD_PIN) : first.with(UNLOAD_PIN, unloadPin);
    }
}
