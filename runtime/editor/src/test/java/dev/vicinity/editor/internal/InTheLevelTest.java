package dev.vicinity.editor.internal;

import static dev.vicinity.editor.internal.Sitting.delete;
import static dev.vicinity.editor.internal.Sitting.flatten;
import static dev.vicinity.editor.internal.Sitting.move;
import static dev.vicinity.editor.internal.Sitting.place;
import static dev.vicinity.editor.internal.Sitting.rename;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Component;
import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.WorldFile;
import dev.vicinity.authoring.Records;
import dev.vicinity.editor.internal.command.Command;
import dev.vicinity.editor.internal.command.Hierarchy;
import dev.vicinity.editor.internal.command.Motion;
import dev.vicinity.editor.internal.command.Properties;
import dev.vicinity.editor.internal.command.Template;
import dev.vicinity.editor.internal.index.Partition;
import dev.vicinity.editor.internal.index.Search;
import dev.vicinity.editor.internal.session.Inquiries;
import dev.vicinity.info.CellEvent;
import dev.vicinity.living.Living;
import dev.vicinity.navigation.Navigation;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Scatter;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The map in the level's world, and in the game that is baked from it. */
class InTheLevelTest {
    @TempDir
    Path folder;

    @Test
    void noHookRunsAndNothingMovesThoughTheLevelRunsFrames() throws IOException {
        List<String> heard = new ArrayList<>();
        Consumer<Vicinity> modules = world -> {
            Sitting.addHills(world);
            Navigation.of(world);
            Living.of(world);
        };
        Project project = new Project(folder)
                .withMap("""
                [{ "name": "crate", "position": [5, 30, 5], "components": { "Collider": {}, "RigidBody": {}, "Spy": {} } },
                 { "name": "hiker", "position": [9, 30, 5], "components": { "Character": {} } },
                 { "name": "guard", "components": { "NavAgent": { "target": { "x": 60 }, "speed": 9 } } },
                 { "name": "pedlar", "position": [0, 0, 30],
                   "components": { "NavAgent": { "target": { "x": 600 }, "speed": 9 }, "@journey": { "since": 0 } } },
                 { "name": "bell", "components": { "Spy": {}, "@timers": { "Spy": 0.5 } } },
                 { "name": "dancer", "components": { "Model": { "model": "@builtin::meshes.person" }, "Animator": { "clip": "walk" } } }]
                """, modules.andThen(world -> world.entities().define(new ComponentType("Spy", Table.EMPTY))));
        Consumer<Vicinity> level = modules.andThen(world -> {
            world.entities()
                    .define(new ComponentType("Spy", Table.EMPTY)
                            .onStart(spy -> heard.add("start"))
                            .onUpdate((spy, dt) -> heard.add("update"))
                            .onStop((spy, reason) -> heard.add("stop"))
                            .onStore(spy -> heard.add("store"))
                            .onActivate(spy -> heard.add("activate"))
                            .onWake(spy -> heard.add("wake"))
                            .onCatchUp((spy, seconds) -> heard.add("catchUp")));
            world.entities().spawn("Player").addComponent("Spy", Table.EMPTY);
            world.streaming().on(CellEvent.Kind.LOADED, event -> heard.add("loaded"));
            world.streaming().addSource(new Vector3d(), Radii.of(60));
            world.streaming().open(project.map());
            for (int i = 0; i < 10; i++) {
                world.step(0.1);
            }
        });
        try (Sitting sitting = new Sitting(project, level)) {
            Component animator = sitting.world.entities().find("dancer").component("Animator");
            for (int i = 0; i < 20; i++) {
                sitting.editor.frame(0.1);
            }
            assertThat(animator.number("time")).isZero();
            sitting.checkWorld();
            sitting.flyTo(3000, 0);
            sitting.flyTo(0, 0);
            sitting.run(
                    move(sitting.idOf("pedlar"), 1, 0),
                    move(sitting.idOf("guard"), 1, 0),
                    delete(sitting.idOf("bell")));
            sitting.undo();
            sitting.checkWorld();
        }
        assertThat(heard).isEmpty();
    }

    @Test
    void theLevelFindsWhatItOpensAndItsChangesAreNotTheMaps() throws IOException {
        Project project = new Project(folder).withMap("""
                [{ "name": "well", "children": [{ "name": "pail" }] }, { "name": "barn" }, { "name": "shed" },
                 { "name": "keep", "key": "keep", "position": [9000, 0, 0] }]""");
        try (Sitting sitting = new Sitting(project, world -> {
            world.streaming().open(project.map());
            assertThat(world.entities().byKey("keep")).isNotNull();
            assertThat(world.entities().byKey("none")).isNull();
            world.streaming().addSource(new Vector3d(), Radii.of(60));
            world.streaming().flush();
            world.entities().find("well").setPosition(3, 3, 3);
            world.entities().find("barn").destroy();
            Entity player = world.entities().spawn("Player");
            world.entities().find("shed").setParent(player);
            world.entities().find("pail").setParent(null);
        })) {
            sitting.checkWorld();
            assertThat(sitting.world.entities().findAll("pail")).hasSize(1);
            assertThat(sitting.document.unsavedCount()).isZero();
        }
    }

    @Test
    void whatComesBackHasItsIdAndLinksToItWorkInTheGame() throws IOException {
        Project project = new Project(folder).withMap("""
                [{ "name": "door", "position": [20, 0, 0] }, { "name": "lever", "attributes": { "opens": { "ref": "door" } } }]""");
        try (Sitting sitting = new Sitting(project)) {
            long door = sitting.idOf("door");
            sitting.run(delete(door));
            sitting.save();
            sitting.bakeAndExport();
            sitting.flyTo(5000, 0);
            sitting.undo();
            sitting.save();

            assertThat(sitting.idOf("door")).isEqualTo(door);
            assertThat(opened(sitting)).isEqualTo("door");
        }
    }

    @Test
    void aLinkByNameOutlastsWhatIsDoneToThatName() throws IOException {
        Project project = new Project(folder).withMap("[{ \"name\": \"rock\" }]");
        project.write("map/default/1_0.json", "{\"groups\": [{\"name\": \"door\", \"position\": [70, 0, 0]}]}");
        project.write(
                "map/default/90_0.json",
                "{\"groups\": [{\"name\": \"lever\", \"attributes\": {\"opens\": {\"ref\": \"door\"}}}]}");
        try (Sitting sitting = new Sitting(project)) {
            long door = sitting.idOf("door");
            long rock = sitting.idOf("rock");
            Map<Command, String> targets = Map.of(
                    rename(door, "hatch"),
                    "hatch",
                    rename(rock, "door"),
                    "door",
                    new Properties.SetKey(rock, "door"),
                    "door",
                    new Hierarchy.Duplicate(List.of(door), new Motion.Move(new Vector3d(1), false)),
                    "door");
            for (Map.Entry<Command, String> each : targets.entrySet()) {
                sitting.run(each.getKey());
                sitting.save();
                assertThat(opened(sitting)).isEqualTo(each.getValue());
                sitting.undo();
            }
            Object typed = sitting.document.codec().readValue("[{\"ref\": \"dor\"}]");
            assertThat(sitting.editor.run(new Properties.SetAttribute(List.of(rock), "near", typed)))
                    .isFalse();
            assertThat(sitting.lastMessage()).contains("no entity has the key or the name “dor”");
        }
    }

    @Test
    void aLinkThroughTheSameIdsOfAMergeOutlastsAMoveOfItsTarget() throws IOException {
        Project project = new Project(folder).withMap("[{ \"name\": \"rock\" }]");
        long first = Records.FIRST_ID + 100;
        project.write("map/default/1_0.json", """
                {"groups": [
                {"id":%d,"name":"gate","position":[70,0,0],"children":[{"id":%d,"name":"door"}]}
                ], "sameIds": [[%d,%d]]}""".formatted(first, first + 1, first + 50, first));
        project.replace(
                "map/default/0_0.json",
                "\"rock\"",
                "\"lever\",\"attributes\":{\"opens\":{\"ref\":" + (first + 51) + "}}");
        try (Sitting sitting = new Sitting(project)) {
            sitting.run(move(first, -60, 0));
            sitting.save();

            assertThat(opened(sitting)).isEqualTo("door");
        }
    }

    @Test
    void contentFollowsStampsAndAScatterKeepsClearOfIt() throws IOException {
        Project project = new Project(folder).withMap("""
                [{ "name": "house", "layer": "town", "position": [20, 0, 20], "onGround": true, "scale": 12,
                   "components": { "Model": { "model": "@builtin::meshes.cube" } } }]""");
        try (Sitting sitting = new Sitting(project, world -> {
            Sitting.addHills(world);
            world.streaming()
                    .scatter(
                            "wood",
                            new Scatter(EntityRecord.named("tree"), 0.25).avoid(List.of("town")),
                            new GeneratorOptions().area(0, 0, 64, 64));
        })) {
            long house = sitting.idOf("house");
            assertThat(treesAt(sitting, 20, 20)).isZero();
            assertThat(treesAt(sitting, 45, 20)).isPositive();

            sitting.run(move(house, 25, 0), flatten(45, 20, 17));
            double above = sitting.document.holding(house).record().transform().y();
            sitting.editor.settle();

            assertThat(sitting.world.entities().byId(house).worldPosition().y).isCloseTo(17 + above, within(1e-3));
            assertThat(treesAt(sitting, 20, 20)).isPositive();
            assertThat(treesAt(sitting, 45, 20)).isZero();
            sitting.undo();
            sitting.checkWorld();
        }
    }

    @Test
    void searchAndPartitionCountUnsavedWorkAndAPreviewIsWhatThatSizeGives() throws Exception {
        Project project = Towns.make(folder, Set.of(Towns.Trait.SHIFTED), new SplittableRandom(1));
        try (Sitting sitting = new Sitting(project, Towns.level(Set.of()))) {
            sitting.run(
                    rename(sitting.idOf("e3"), "Crop circle"),
                    delete(sitting.idOf("e2")),
                    place(Template.LIGHT, "new", 9000, 0));
            assertThat(found(sitting, "crop"))
                    .containsExactlyInAnyOrder("Crop circle", "e6", "e10", "e14", "e18", "e22");
            assertThat(found(sitting, "k13")).containsExactly("e13");
            assertThat(found(sitting, "ligh")).containsExactly("light");
            assertThat(partition(sitting, 0).entities()).isEqualTo(sitting.ids().size());

            for (int doublings : List.of(-2, 3)) {
                Partition preview = partition(sitting, doublings);
                sitting.editor.setCellSize(
                        Math.scalb(sitting.document.layers().world().cellSize(), doublings));
                sitting.finishResizing();
                assertThat(partition(sitting, 0).inArea())
                        .usingRecursiveFieldByFieldElementComparatorOnFields(
                                "layer", "key", "square", "entities", "contentBytes")
                        .containsExactlyInAnyOrderElementsOf(preview.inArea());
            }
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void playGetsTheUnsavedWorkAndLeavesTheFolderAlone() throws Exception {
        Project project = new Project(folder)
                .withMap("[{ \"name\": \"well\" }, { \"name\": \"barn\", \"position\": [70, 0, 0] }]");
        Map<String, String> first = project.files();
        Path played = folder.resolve("played");
        try (Sitting sitting = new Sitting(project)) {
            sitting.run(
                    move(sitting.idOf("well"), 1, 0),
                    delete(sitting.idOf("barn")),
                    place(Template.prefab(Project.HUT), "new", 0, 0),
                    flatten(0, 0, 1));

            sitting.editor.playtest.start(
                    (map, eye) -> List.of("cp", "-R", map.toString(), played.toString()), Transform.IDENTITY);
            while (sitting.editor.playtest.isRunning()) {
                Thread.sleep(2);
                sitting.editor.frame(0);
            }

            assertThat(sitting.lastMessage()).isEqualTo("Stopped playing");
            assertThat(project.files()).isEqualTo(first);
            String hash = hashOf(sitting.bake(played));
            sitting.save();
            assertThat(hashOf(sitting.bake(project.map()))).isEqualTo(hash);
        }
    }

    private static String hashOf(Path world) {
        try (WorldFile file = new WorldFile(world)) {
            return file.contentHash();
        }
    }

    /** The name of what the lever opens in a game that plays the saved map. */
    private static String opened(Sitting sitting) throws IOException {
        try (Vicinity game = new Vicinity(sitting.project.assets())) {
            game.streaming().open(sitting.bake(sitting.project.map()));
            game.streaming().addSource(new Vector3d(), Radii.of(200));
            game.streaming().flush();
            EntityRef link = (EntityRef) game.entities().find("lever").attribute("opens");
            return game.entities().byId(link.id()).name();
        }
    }

    private static long treesAt(Sitting sitting, double x, double z) {
        return sitting.world.entities().findAll("tree").stream()
                .map(Entity::worldPosition)
                .filter(tree -> Math.hypot(tree.x - x, tree.z - z) < 5)
                .count();
    }

    private static List<String> found(Sitting sitting, String query) throws InterruptedException {
        Search search = sitting.editor.inquiries.search(query, new Vector3d());
        while (!search.isDone()) {
            Thread.sleep(1);
        }
        return search.hits().stream().map(Search.Hit::name).toList();
    }

    private static Partition partition(Sitting sitting, int doublings) throws InterruptedException {
        Partition.Request request =
                new Partition.Request(doublings, null, new CellEvent.Square(-1e5, -1e5, 1e5, 1e5), 1000, 1 << 20);
        Inquiries inquiries = sitting.editor.inquiries;
        Partition partition = inquiries.partition(request);
        while (inquiries.isSurveying()) {
            Thread.sleep(1);
            partition = inquiries.partition(request);
        }
        return partition;
    }
}
