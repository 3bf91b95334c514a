package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.option.Filing;
import dev.vicinity.option.Generator;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Zoom;
import dev.vicinity.patch.Conflict;
import dev.vicinity.patch.PatchReport;
import dev.vicinity.patch.Restored;
import dev.vicinity.patch.SaveInfo;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test bakes a town, plays it in one run, patches it in another and restores in a third. */
class PatchedRestoreTest {
    @TempDir
    private Path folder;

    @AutoClose
    private Rig rig;

    private Table data = Table.EMPTY;

    @Test
    void eachPropertyComesFromWhoeverChangedItAndClashesAreReported() {
        release(rock("chest", 10).withAttribute("gold", 1).withComponent("Light", Table.of("radius", 3)));
        play(() -> {
            find("chest").setAttribute("open", true);
            find("chest").setAttribute("gold", 0);
            find("chest").setRotation(Transform.eulerDegrees(0, 90, 0));
            find("chest").component("Light").set("intensity", 5);
        });
        PatchReport report = patchAndRestore(() -> {
            find("chest").setPosition(300, 0, 0);
            find("chest").setAttribute("gold", 9);
            find("chest").component("Light").set("radius", 7);
            find("chest").setName("trunk");
        });

        Entity chest = find("trunk");
        assertThat(chest.attributes()).isEqualTo(Table.of("open", true, "gold", 0));
        assertThat(chest.position().x).isEqualTo(300);
        assertThat(chest.rotation()).isEqualTo(Transform.eulerDegrees(0, 90, 0));
        assertThat(List.of(
                        chest.component("Light").get("radius"),
                        chest.component("Light").get("intensity")))
                .containsExactly(7.0, 5.0);
        assertThat(report.conflicts())
                .containsExactly(new Conflict(new EntityRef(chest.id()), "trunk", "attributes.gold", 0.0, 9.0));
        assertThat(report.to()).isEqualTo(rig.streaming.contentHash()).isNotEqualTo(report.from());
    }

    @Test
    void whatThePlayerMovedStaysInPlaceUnderTheParentThatThePatchGivesIt() {
        release(rock("cart", 10), rock("barn", 200));
        play(() -> find("cart").setPosition(40, 0, 0));
        patchAndRestore(() -> find("cart").setParent(find("barn")));

        assertThat(find("cart").parent()).isEqualTo(find("barn"));
        assertThat(find("cart").worldPosition().x).isEqualTo(40);
    }

    @Test
    void aDeletedShedTakesWhatWasMadeInItAndSetsDownWhatWasBroughtThere() {
        release(
                rock("shed", 10).withChildren(List.of(rock("door", 1))),
                rock("sword", 100),
                rock("hut", 20).withChildren(List.of(rock("lamp", 1))));
        play(() -> {
            find("door").setPosition(2, 0, 0);
            find("sword").setParent(find("shed"));
            rig.entities.spawn(rock("loot", 3), find("shed"), false);
            data = Table.of("shed", find("shed"));
        });
        PatchReport report = patchAndRestore(
                () -> List.of("shed", "hut").forEach(name -> find(name).destroy()));

        assertThat(names()).containsExactly("sword");
        assertThat(find("sword").position().x).isEqualTo(100);
        assertThat(report.dropped())
                .containsExactly(rock("shed", 10).withChildren(List.of(rock("door", 2), rock("loot", 3))));
        assertThat(rig.entities.byId(((EntityRef) data.get("shed")).id()).exists())
                .isFalse();
    }

    @Test
    void aCarriedSwordOutlivesItsDeletionWithItsPartsAndInLaterSavesToo() {
        release(rock("rack", 10).withChildren(List.of(rock("sword", 1).withChildren(List.of(rock("gem", 1))))));
        play(() -> find("sword").setParent(rig.entities.spawn("Player")));
        patchAndRestore(() -> find("rack").destroy());
        assertThat(names()).containsExactlyInAnyOrder("sword", "gem");

        rig.streaming.save(folder.resolve("slot.save"));
        patchAndRestore(() -> rig.streaming.add(List.of(rock("well", 5))));
        assertThat(names()).containsExactlyInAnyOrder("sword", "gem", "well");
        assertThat(find("gem").worldPosition().x).isEqualTo(12);
    }

    @Test
    void whereBothSidesNestTwoThingsThePlayersWayHolds() {
        release(rock("box", 10), rock("bag", 20));
        play(() -> find("box").setParent(find("bag")));
        patchAndRestore(() -> find("bag").setParent(find("box")));

        assertThat(find("box").parent()).isEqualTo(find("bag"));
        assertThat(find("bag").parent()).isNull();
        assertThat(find("bag").position().x).isEqualTo(20);
    }

    @Test
    void fieldsThatDoNotGoTogetherLeaveThePlayersComponent() {
        release(rock("eye", 10).withComponent("Camera", Table.of("near", 1, "far", 100)));
        play(() -> find("eye").component("Camera").set("near", 50));
        PatchReport report =
                patchAndRestore(() -> find("eye").component("Camera").set("far", 20));

        assertThat(find("eye").component("Camera").get("far")).isEqualTo(100.0);
        assertThat(report.conflicts()).extracting(Conflict::property).containsExactly("components.Camera");
    }

    @Test
    void beingPutOnTheGroundIsNoMove() {
        release(rock("tree", 10).onGround(), rock("bush", 20).onGround());
        start();
        rig.world.kernel.world.relief = (x, z) -> 5;
        standAll();
        find("tree").setAttribute("carved", true);
        find("bush").setPosition(20, 6, 0);
        rig.streaming.save(folder.resolve("slot.save"));
        patch(() -> find("tree").setPosition(30, 0, 0));

        start();
        rig.world.kernel.world.relief = (x, z) -> 8;
        rig.streaming.restore(folder.resolve("slot.save"));
        standAll();
        assertThat(find("tree").position()).isEqualTo(new Vector3d(30, 8, 0));
        assertThat(find("bush").position()).isEqualTo(new Vector3d(20, 6, 0));
    }

    @Test
    void layersKeepThePlayersStatesAndTakeThePatchsOthers() {
        start();
        List.of("a", "b", "gone")
                .forEach(layer -> rig.streaming.add(List.of(rock(layer, 10)), new Filing().layer(layer)));
        rig.streaming.bake(folder.resolve("town.world"));
        play(() -> {
            rig.streaming.setLayer("a", new LayerSettings().enabled(false));
            rig.streaming.clear("gone");
        });
        patchAndRestore(() -> {
            rig.streaming.setLayer("b", new LayerSettings().enabled(false));
            List.of("gone", "new")
                    .forEach(layer -> rig.streaming.add(List.of(rock(layer, 20)), new Filing().layer(layer)));
        });

        assertThat(names()).containsExactly("new");
        assertThat(rig.streaming.stats().groups()).isEqualTo(3);
    }

    @Test
    void aSaveOfAnotherWorldIsRefusedAndInspectSaysSoBeforehand() {
        release(rock("chest", 10));
        play(() -> data = Table.of("day", 3, "chest", find("chest"), "player", rig.entities.spawn("Player")));
        patch(() -> find("chest").setName("trunk"));
        start();
        standAll();
        Entity stranger = rig.entities.spawn("stranger");

        SaveInfo info = rig.streaming.inspect(folder.resolve("slot.save"));
        assertThat(info.fits() && info.patched()).isTrue();
        assertThat(info.data().get("chest"))
                .isEqualTo(new EntityRef(find("trunk").id()));
        assertThat(rig.entities
                        .byId(((EntityRef) info.data().get("player")).id())
                        .exists())
                .isFalse();
        assertThat(rig.entities.spawn("next").id()).isEqualTo(stranger.id() + 1);

        release(rock("other", 10));
        start();
        assertThat(rig.streaming.inspect(folder.resolve("slot.save")).reason()).contains("previous");
        assertThatThrownBy(() -> rig.streaming.restore(folder.resolve("slot.save")))
                .hasMessageContaining("previous");
    }

    @Test
    void thePlayerKeepsWhatTheScriptGaveItAndTheSaveNeverKnew() {
        start();
        Entity player = rig.entities.spawn(EntityRecord.named("Player").withComponent("Camera", Table.EMPTY));
        player.removeComponent("Camera");
        rig.streaming.save(folder.resolve("early.save"), new SaveOptions().include(List.of(player)));
        player.addComponent("Model", Table.EMPTY);
        rig.streaming.save(folder.resolve("late.save"), new SaveOptions().include(List.of(player)));

        start();
        rig.entities.define(new ComponentType("Stamina", Table.of("left", 1)));
        player = rig.entities.spawn(EntityRecord.named("Player")
                .withComponent("Camera", Table.EMPTY)
                .withComponent("Light", Table.EMPTY));
        rig.world.step(0.1);
        player.addComponent("Stamina", Table.of("left", 4));
        player.addComponent("StreamingSource", Table.EMPTY);
        rig.streaming.restore(folder.resolve("late.save"));
        assertThat(player.componentTypes()).containsExactly("Light", "Model", "Stamina");
        rig.streaming.restore(folder.resolve("early.save"));
        assertThat(player.componentTypes()).containsExactly("Light", "Stamina");
        assertThat(player.component("Stamina").get("left")).isEqualTo(4.0);
    }

    @Test
    void aSaveOfTheSecondFormatTakesItsGroupsWholeAndThePatchsOthers() throws IOException {
        Path fixtures = Path.of("src", "test", "resources", "formats");
        Files.copy(fixtures.resolve("v2.world"), folder.resolve("town.world"));
        patch(() -> {
            find("mouse").setAttribute("tail", 1);
            find("bat").setAttribute("wings", 2);
        });
        start();
        PatchReport report =
                rig.streaming.restoreWithReport(fixtures.resolve("v2.save")).report();
        for (double y : new double[] {600, -400}) {
            rig.streaming.addSource(new Vector3d(0, y, 0), Radii.NONE);
        }
        rig.streaming.setLayer("caves", new LayerSettings().zoom(new Zoom(null, 1000.0)));
        standAll();

        assertThat(names()).containsExactlyInAnyOrder("mouse", "bat", "ridge", "tuft 0:0", "tuft 1:0");
        assertThat(find("mouse").position().y).isEqualTo(600);
        assertThat(find("mouse").attributes()).isEqualTo(Table.EMPTY);
        assertThat(find("bat").attribute("wings")).isEqualTo(2.0);
        assertThat(report.conflicts()).isEmpty();
    }

    @Test
    void aGroupThatIsTakenWholeGetsThePatchsKey() throws IOException {
        Path fixtures = Path.of("src", "test", "resources", "formats");
        Files.copy(fixtures.resolve("v2.world"), folder.resolve("town.world"));
        releaseAnew(rock("mouse", 5).withKey("pet"));
        start();
        rig.streaming.restore(fixtures.resolve("v2.save"));

        assertThat(rig.streaming
                        .locate(rig.entities.byKey("pet").id())
                        .position()
                        .y())
                .isEqualTo(600);
    }

    @Test
    void aKeyThatThePatchGivesHasItsScopeWhereverThePlayerTookItsEntity() {
        release(rock("sword", 1), rock("axe", 2), rock("rack", 3).withChildren(List.of(rock("pike", 1))));
        play(() -> {
            find("sword").setParent(rig.entities.spawn("Player"));
            find("axe").setParent(find("rack"));
            find("pike").setParent(null);
        });
        releaseAnew(
                rock("sword", 1).withKey("sword"),
                rock("axe", 2).withKey("axe"),
                rock("rack", 3).withChildren(List.of(rock("pike", 1).withKey("pike"))));
        start();
        rig.entities.spawn("Player");
        rig.streaming.restore(folder.resolve("slot.save"));
        standAll();
        for (String name : List.of("sword", "axe", "pike")) {
            assertThat(rig.entities.byKey(name)).isEqualTo(find(name));
        }

        find("pike").setParent(find("rack"));
        assertThat(rig.entities.byKey("pike")).as("a child's key once more").isNull();
    }

    @ParameterizedTest
    @CsvSource({"64, 0, 1", "32, 0, 1", "128, 1, 0"})
    void aChangedGeneratedCellStaysWhereItCoversNewOnesAndIsNeverDoubled(double cellSize, int dropped, int carved) {
        Generator pair = cell -> List.of(
                Rig.rock("tree " + cell.key(), cell.minX() + 1, cell.minZ() + 1),
                Rig.rock("bush", cell.minX() + 2, cell.minZ() + 2));
        release(rock("well", 10));
        play(() -> {
            rig.streaming.generate("wood", pair, new GeneratorOptions());
            rig.streaming.flush();
            find("tree 0:0").setAttribute("carved", true);
            rig.entities.findAll("bush").stream()
                    .filter(bush -> bush.position().equals(2, 0, 2))
                    .forEach(Entity::destroy);
            data = Table.of("carved", find("tree 0:0"), "other", find("tree 3:3"));
        });
        try (Rig baker = new Rig()) {
            baker.streaming.configure(new Settings().cellSize(cellSize));
            baker.streaming.add(List.of(rock("well", 11)));
            baker.streaming.bake(
                    folder.resolve("town.world"), new BakeOptions().previous(folder.resolve("town.world")));
        }

        start();
        rig.streaming.generate("wood", pair, new GeneratorOptions());
        Restored restored = rig.streaming.restoreWithReport(folder.resolve("slot.save"));
        standAll();
        List<Entity> atTheOrigin = rig.entities.findAll("tree 0:0");
        assertThat(atTheOrigin)
                .hasSize(1)
                .filteredOn(tree -> tree.attribute("carved") != null)
                .hasSize(carved);
        assertThat(restored.report().dropped()).hasSize(dropped);
        assertThat(Stream.of("carved", "other")
                        .map(name -> rig.entities
                                .byId(((EntityRef) restored.data().get(name)).id())
                                .exists()))
                .containsExactly(carved == 1, cellSize == 64);
    }

    private static EntityRecord rock(String name, double x) {
        return Rig.rock(name, x, 0);
    }

    /** A new run, with the latest release open if there is one. */
    private void start() {
        if (rig != null) {
            rig.close();
        }
        rig = new Rig();
        if (Files.exists(folder.resolve("town.world"))) {
            rig.streaming.open(folder.resolve("town.world"));
        }
    }

    private void release(EntityRecord... records) {
        try (Rig baker = new Rig()) {
            baker.streaming.add(List.of(records));
            baker.streaming.bake(folder.resolve("town.world"));
        }
    }

    private void releaseAnew(EntityRecord... records) {
        try (Rig baker = new Rig()) {
            baker.streaming.add(List.of(records));
            baker.streaming.bake(
                    folder.resolve("town.world"), new BakeOptions().previous(folder.resolve("town.world")));
        }
    }

    private void play(Runnable game) {
        start();
        standAll();
        game.run();
        rig.streaming.save(folder.resolve("slot.save"), new SaveOptions().data(data));
    }

    private void patch(Runnable edits) {
        start();
        standAll();
        edits.run();
        rig.streaming.bake(folder.resolve("town.world"));
    }

    private PatchReport patchAndRestore(Runnable edits) {
        patch(edits);
        start();
        Restored restored = rig.streaming.restoreWithReport(folder.resolve("slot.save"));
        data = restored.data() == null ? Table.EMPTY : restored.data();
        standAll();
        return restored.report();
    }

    private void standAll() {
        rig.streaming.addSource(new Vector3d(), new Radii(1000.0, 1000.0));
        rig.streaming.flush();
    }

    private Entity find(String name) {
        return rig.entities.find(name);
    }

    private List<String> names() {
        return rig.entities.findAll("*").stream().map(Entity::name).toList();
    }
}
