package dev.vicinity.simulation;

import dev.vicinity.TestWorlds;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Scatter;
import dev.vicinity.record.EntityRecord;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;

/**
 * A scatter that avoids all of a game's layers. Its density is 0, since the model must know every thing beforehand. So the check
 * asks it where it would leave a copy out.
 */
final class Clearings {
    static final String LAYER = "bare";
    private static final EntityRecord COPY = EntityRecord.named("copy");

    /** No thing's model lies further than this from its place, and none reaches as far as the other. */
    private static final double CLEARANCE = 3;

    private static final double OUT_OF_REACH = 30;

    private Clearings() {}

    static void scatterIn(Game game) {
        Vector3d corner = game.gridOrigin();
        game.run.streaming.clear(LAYER);
        game.run.streaming.scatter(
                LAYER,
                new Scatter(COPY, 0)
                        .avoid(Stream.concat(Game.LAYERS.stream(), Stream.of(Wilderness.LAYER))
                                .toList())
                        .clearance(CLEARANCE),
                new GeneratorOptions().area(corner.x, corner.z, corner.x + Game.SPAN, corner.z + Game.SPAN));
    }

    /** Once a game has settled. */
    static void check(Game game) {
        List<Thing> inGroups = game.expected.where(Thing::isInGroup);
        for (Thing thing : inGroups) {
            if (thing.top().kind == Thing.Kind.PLAIN && thing.kind == Thing.Kind.PLAIN && isLookedFor(thing)) {
                Check.that(!fits(game, thing.worldPosition), "a scatter keeps clear of each thing", thing);
            }
        }
        for (int i = 0; i < 40 && inGroups.stream().noneMatch(thing -> thing.kind.isLeftAlone()); i++) {
            Vector3d place = game.offset(2 * Game.SPAN);
            Check.that(
                    game.expected.all().stream().anyMatch(thing -> isNear(game, thing.worldPosition, place))
                            || fits(game, place),
                    "a scatter grows where no thing is",
                    place);
        }
    }

    /** In a generated layer only the cells nearby are searched. */
    private static boolean isLookedFor(Thing thing) {
        return !Wilderness.LAYER.equals(thing.top().layer)
                || thing.worldPosition.distance(thing.top().worldPosition) < Script.CELL_SIZE;
    }

    private static boolean isNear(Game game, Vector3d one, Vector3d other) {
        double period = game.has(Feature.WRAP) ? Game.PERIOD : Double.POSITIVE_INFINITY;
        return Math.hypot(Math.IEEEremainder(one.x - other.x, period), Math.IEEEremainder(one.z - other.z, period))
                < OUT_OF_REACH;
    }

    private static boolean fits(Game game, Vector3d place) {
        Vector3d onTheMap = game.onTheMap(place);
        return TestWorlds.wouldScatter(game.run.world, LAYER, COPY.at(onTheMap.x, 0, onTheMap.z));
    }
}
