package dev.vicinity.simulation;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.FloorPolygon;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.navigation.NavSettings;
import dev.vicinity.navigation.NavStats;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A game's navigation mesh. Some things have a flat roof high above them, and the mesh has each of those and no other, whatever befalls them. */
final class Roofs {
    /** A walker this wide has tiles of 128 m, so that a game needs few. */
    private static final NavSettings SETTINGS = new NavSettings().radius(1.6).loadRadius(1);

    private static final double SIDE = 7;

    /** They are above the terrain, and under the decks. */
    static final double TOP = 40;

    private Roofs() {}

    static void turnOn(Run run) {
        run.navigation.configure(SETTINGS);
    }

    static EntityRecord dress(EntityRecord record, String tag) {
        return isRoof(tag)
                ? record.withComponent(
                        "Collider", Table.of("size", List.of(SIDE, 1, SIDE), "offset", List.of(0, TOP, 0)))
                : record;
    }

    /** Once nothing fails and nothing is due. */
    static void check(Game game) {
        Run run = game.run;
        NavStats stats = run.navigation.stats();
        Check.that(
                !run.streaming.config().loading() || stats.pending() + stats.failed() == 0,
                "every tile is made",
                stats);
        Set<String> off = run.streaming.layers().stream()
                .filter(layer -> layer.effectiveState() != LayerState.ACTIVATED)
                .map(LayerInfo::name)
                .collect(Collectors.toSet());
        List<Thing> roofs = game.expected.where(thing -> isRoof(thing.tag) && !off.contains(thing.top().layer));
        if (!run.streaming.config().loading() || !run.streaming.config().unloading()) {
            return;
        }
        for (Thing roof : roofs) {
            Vector3d top = new Vector3d(roof.worldPosition).add(0, TOP, 0);
            if (run.navigation.isReady(top)
                    && roofs.stream().noneMatch(other -> other != roof && across(other, top) < 2 * SIDE)) {
                Vector3d nearest = run.navigation.nearest(top);
                Check.that(
                        nearest != null && nearest.distance(top) < 1,
                        "the mesh has a roof",
                        roof + ", but for " + nearest);
            }
        }
        for (FloorPolygon floor :
                run.streaming.navigationMap(new CellEvent.Square(-Game.SPAN, -Game.SPAN, Game.SPAN, Game.SPAN))) {
            Vector3dc corner = floor.corners().get(0);
            Check.that(
                    Math.abs(corner.y() - TOP) > 10 || roofs.stream().anyMatch(roof -> across(roof, corner) < SIDE),
                    "the mesh has no roof that is gone",
                    corner);
        }
    }

    private static double across(Thing thing, Vector3dc place) {
        return Math.hypot(
                Math.IEEEremainder(thing.worldPosition.x - place.x(), Game.PERIOD),
                Math.IEEEremainder(thing.worldPosition.z - place.z(), Game.PERIOD));
    }

    private static boolean isRoof(String tag) {
        return tag.matches("(e\\d|own|g).*") && tag.hashCode() % 4 == 0;
    }
}
