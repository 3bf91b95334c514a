package dev.vicinity.player.command;

import dev.vicinity.Streaming;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.measure.LevelView;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names what a level's scripts have made that no world file holds. */
final class LeftOut {
    private static final int MOST_NAMED = 8;

    private final Playthrough play;
    private final Streaming streaming;
    private final LevelView level;
    private final Tuning defaults;

    /** Make it before any script runs. */
    LeftOut(Playthrough play) {
        this.play = play;
        streaming = play.world.streaming();
        level = LevelView.of(play.world);
        defaults = streaming.tuning();
    }

    /** A line for each kind of thing. */
    List<String> lines() {
        List<LiveEntity> spawned = level.entities().stream()
                .filter(entity -> entity.owner == null && entity.id != play.player.id())
                .sorted(Comparator.comparingLong(entity -> entity.id))
                .toList();
        List<String> lines = new ArrayList<>();
        add(lines, "terrain", quoted(spawned.stream().filter(LeftOut::isTerrain).map(LiveEntity::name)));
        List<LiveEntity> others =
                spawned.stream().filter(entity -> !isTerrain(entity)).toList();
        add(
                lines,
                Subcommand.count(others.size(), "spawned entity", "spawned entities"),
                quoted(others.stream().map(LiveEntity::name)));
        add(
                lines,
                "endless generators, of the layers",
                quoted(streaming.layers().stream().map(LayerInfo::name).filter(level.rules()::hasEndlessGenerator)));
        add(
                lines,
                "component types",
                quoted(level.entities().types.ofTheGame().stream().sorted()));
        add(
                lines,
                "sources",
                quoted(streaming.sources().stream()
                        .filter(source -> source.entity() == null
                                || level.entities().require(source.entity().id()).owner == null)
                        .map(SourceInfo::name)));
        Tuning named = streaming.tuning();
        add(
                lines,
                "the world's settings",
                Tuning.Scope.WORLD.fields().stream()
                        .filter(field ->
                                !Objects.equals(named.get(Knob.world(field)), defaults.get(Knob.world(field)))));
        return lines;
    }

    private static boolean isTerrain(LiveEntity entity) {
        return LevelView.terrainOf(entity) != null;
    }

    private static Stream<String> quoted(Stream<String> names) {
        return names.map(name -> name.isEmpty() ? "(no name)" : Values.describe(name));
    }

    private static void add(List<String> lines, String kind, Stream<String> all) {
        List<String> names = all.distinct().toList();
        if (!names.isEmpty()) {
            lines.add(kind + ": " + names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                    + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more names" : ""));
        }
    }
}
