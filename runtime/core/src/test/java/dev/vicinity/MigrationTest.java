package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.info.Stats;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A creature's Health counts hearts in version 1 and percent in version 2. */
class MigrationTest {
    @TempDir
    private Path folder;

    @AutoClose
    private Rig rig;

    private final List<Object> migrated = new ArrayList<>();
    private final List<Object> started = new ArrayList<>();

    @BeforeEach
    void bakeAndPlayTheFirstVersion() {
        start(new ComponentType("Health", Table.of("hearts", 5, "armour", 0, "foe", false)));
        rig.streaming.add(List.of(creature("wolf", 10, 2), creature("bear", 900, 4)));
        rig.streaming.bake(world());
        rig.streaming.clear();
        rig.streaming.open(world());
        rig.visit(rig.source(0, 0), 0, 0);
        health("wolf").set("hearts", 1);
        health("wolf").set("foe", null);
        Entity player = rig.entities.spawn(creature("Player", 0, 3));
        rig.streaming.save(slot(), new SaveOptions().include(List.of(player)));
    }

    @Test
    void storedFieldsAreMigratedOnceAndNewOnesNever() {
        start(second());
        rig.streaming.open(world());
        rig.streaming.restore(slot());
        assertThat(migrated).containsExactlyInAnyOrder(1.0, 3.0);
        rig.streaming.add(List.of(Rig.rock("added", 20, 0).withComponent("Health", Table.of("percent", 7))));
        rig.streaming.capture(
                rig.entities.spawn(Rig.rock("spawned", 30, 0).withComponent("Health", Table.of("percent", 8))));
        StreamingPoint source = rig.source(0, 0);
        for (int x : new int[] {0, 900, 0, 900, 0}) {
            rig.visit(source, x, 0);
        }
        rig.entities.spawn("late").addComponent("Health", Table.EMPTY);
        rig.streaming.save(slot(), new SaveOptions().include(List.of(rig.entities.find("late"))));
        rig.streaming.restore(slot());
        rig.streaming.flush();

        assertThat(migrated).containsExactlyInAnyOrder(1.0, 3.0, 4.0);
        assertThat(started).containsOnly(20.0, 60.0, 80.0, 7.0, 8.0, 100.0);
        assertThat(health("wolf").get("foe")).isNull();
        assertThat(health("wolf").get("armour"))
                .as("a default that has changed")
                .isEqualTo(1.0);
    }

    @Test
    void overAPatchFieldsAreComparedInThePresentVersion() {
        start(second());
        rig.streaming.open(world());
        rig.visit(rig.source(0, 0), 0, 0);
        health("wolf").set("armour", 9);
        rig.streaming.bake(folder.resolve("next.world"));

        start(second());
        rig.streaming.open(folder.resolve("next.world"));
        assertThat(rig.streaming.restoreWithReport(slot()).report().conflicts()).isEmpty();
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(List.of(health("wolf").get("percent"), health("wolf").get("armour")))
                .containsExactly(20.0, 9.0);
    }

    @Test
    void overAPatchThatLeftThemAloneOnlyThePlayersFieldsAreMigrated() {
        start(new ComponentType("Health", Table.of("hearts", 5)));
        rig.streaming.open(world());
        rig.visit(rig.source(0, 0), 0, 0);
        rig.entities.find("wolf").setName("hound");
        rig.streaming.bake(folder.resolve("next.world"));

        start(second());
        rig.streaming.open(folder.resolve("next.world"));
        assertThat(rig.streaming.restoreWithReport(slot()).report().conflicts()).isEmpty();
        rig.visit(rig.source(0, 0), 0, 0);

        assertThat(health("hound").get("percent")).isEqualTo(20.0);
        assertThat(migrated).containsExactlyInAnyOrder(1.0, 3.0);
    }

    @Test
    void overAPatchFieldsThatNobodyChangedAreMigratedOnce() {
        start(new ComponentType("Health", Table.of("hearts", 5)));
        rig.streaming.open(world());
        rig.visit(rig.source(900, 0), 900, 0);
        rig.entities.find("bear").setAttribute("fed", true);
        rig.streaming.save(slot());
        rig.entities.find("bear").setAttribute("fed", null);
        rig.entities.find("bear").setName("grizzly");
        rig.streaming.bake(folder.resolve("next.world"));

        start(second());
        rig.streaming.open(folder.resolve("next.world"));
        rig.streaming.restore(slot());
        rig.visit(rig.source(900, 0), 900, 0);
        assertThat(health("grizzly").get("percent")).isEqualTo(80.0);
        assertThat(migrated).containsExactly(4.0);
    }

    @Test
    void aMigrateThatFailsRefusesARestoreAndLeavesABakedComponentAsItIs() {
        start(second().onMigrate((fields, from) -> fields));
        rig.streaming.open(world());
        rig.visit(rig.source(900, 0), 900, 0);
        Stats before = rig.streaming.stats();
        assertThatThrownBy(() -> rig.streaming.restore(slot()))
                .hasMessageContainingAll("slot.save", "\"wolf\"", "Health.migrate", "version 1", "hearts");
        assertThat(rig.streaming.stats()).isEqualTo(before);

        assertThat(rig.messages()).singleElement().asString().contains("\"bear\"", "Health.migrate");
        assertThat(started).isEmpty();
        assertThatThrownBy(() -> health("bear").set("percent", 1)).hasMessageContaining("not been migrated");
        rig.entities.find("bear").setAttribute("seen", true);
        rig.streaming.save(slot());

        start(second());
        rig.streaming.open(world());
        rig.streaming.restore(slot());
        rig.visit(rig.source(900, 0), 900, 0);
        assertThat(health("bear").get("percent")).isEqualTo(80.0);
    }

    @Test
    void aSaveOfANewerVersionIsRefused() {
        start(second());
        rig.streaming.capture(rig.entities.spawn(Rig.rock("wolf", 0, 0).withComponent("Health", Table.EMPTY)));
        rig.streaming.save(slot());

        start(new ComponentType("Health", Table.of("hearts", 5)));
        assertThatThrownBy(() -> rig.streaming.restore(slot()))
                .hasMessageContaining("of version 2, and this game knows only 1");
    }

    @Test
    void anEditSeesMigratedFields() {
        start(second());
        rig.streaming.open(world());
        StreamingPoint source = rig.source(0, 0);
        rig.streaming.flush();
        Entity bear = rig.entities.byId(rig.entities.find("wolf").id() + 1);
        rig.streaming.edit(
                bear,
                usable -> assertThat(usable.component("Health").get("percent")).isEqualTo(80.0));
        rig.visit(source, 900, 0);
        assertThat(migrated).containsExactly(2.0, 4.0);
    }

    @Test
    void aBakeMigratesAnExportAndTakesNewRecordsAsCurrent() throws IOException {
        Path records = Files.writeString(folder.resolve("records.jsonl"), """
                {"id": 35184372088832, "name": "old", "components": {"Health": {"hearts": 1}}}
                {"name": "new", "components": {"Health": {"percent": 5}}}
                {"name": "noted", "components": {"Health": {"@version": 1, "hearts": 2}}}
                """);
        start(second());
        new Bakery(rig.world, world()).addJson(records).bake();

        start(second());
        rig.streaming.open(world());
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(started).containsExactlyInAnyOrder(20.0, 5.0, 40.0);
        assertThat(migrated).containsExactly(1.0, 2.0);
    }

    private ComponentType second() {
        return new ComponentType("Health", Table.of("percent", 100, "armour", 1, "foe", false))
                .version(2)
                .onMigrate((fields, from) -> {
                    migrated.add(fields.get("hearts"));
                    return fields.with("percent", 20 * (Double) fields.get("hearts"))
                            .with("hearts", null);
                })
                .onStart(self -> started.add(self.get("percent")));
    }

    private static EntityRecord creature(String name, double x, int hearts) {
        return Rig.rock(name, x, 0).withComponent("Health", Table.of("hearts", hearts));
    }

    private void start(ComponentType health) {
        if (rig != null) {
            rig.close();
        }
        rig = new Rig();
        rig.entities.define(health);
    }

    private Component health(String name) {
        return rig.entities.find(name).component("Health");
    }

    private Path world() {
        return folder.resolve("wood.world");
    }

    private Path slot() {
        return folder.resolve("slot.save");
    }
}
