package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.info.Finding;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.RowView;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.stream.port.RowPresenter;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Entities that stand as rows: what builds them, and what they hold on to. */
class RowsTest {
    /** Notes what it is told of each row by name, and cannot show a {@code Lamp} that flickers. */
    private static final class Lamps implements RowPresenter {
        final Map<String, String> states = new TreeMap<>();
        int calls;

        @Override
        public String type() {
            return "Lamp";
        }

        @Override
        public void prepare(Rows rows, Lease lease) {
            IntStream.range(0, rows.columns.rows())
                    .filter(row -> rows.components(row).get(type()) instanceof Table lamp
                            && Boolean.TRUE.equals(lamp.get("flickers")))
                    .forEach(rows::requireEntities);
            rows.addView(new RowView() {
                @Override
                public void show(int first, int end, boolean active) {
                    note(first, end, active ? "active" : "inactive");
                }

                @Override
                public void hide(int first, int end) {
                    note(first, end, "hidden");
                }

                @Override
                public void handOver(int row, LiveEntity entity) {
                    states.put(entity.name(), "built");
                }

                private void note(int first, int end, String state) {
                    calls++;
                    for (int row = first; row < end; row++) {
                        assertThat(states.put(rows.columns.name(row), state)).isNotEqualTo("built");
                    }
                }
            });
        }
    }

    @AutoClose
    private final Rig rig = new Rig();

    private final StreamingPoint source = rig.source(0, 0);

    @Test
    void searchesAndReportsBuildNothing() {
        stand(List.of(house("house 1"), house("house 2"), Rig.rock("rock", 1, 1)));

        assertThat(rig.entities.findAll("house ?")).hasSize(2).allMatch(Entity::exists);
        assertThat(rig.entities.findAll("door")).hasSize(2).startsWith(rig.entities.find("door"));
        assertThat(rig.streaming.stats().entitiesActive()).isEqualTo(7);
        assertThat(rig.world.art().heaviestCells(1)).hasSize(1);
        assertThat(rig.streaming.diagnose()).isEmpty();
        assertThat(Drawn.count(rig.world)).isEqualTo(7);
        assertThat(rows()).isEqualTo(7);
    }

    @Test
    void aRootIsBuiltAloneAndItsDescendantsTogether() {
        stand(List.of(house("house 1"), house("house 2")));
        Entity house = rig.entities.find("house 2");

        house.setAttribute("locked", true);
        assertThat(rows()).isEqualTo(5);
        assertThat(house.children()).extracting(Entity::name).containsExactly("door");
        assertThat(rows()).isEqualTo(3);
        assertThat(rig.entities.find("knob").parent().parent().name()).isEqualTo("house 1");
        assertThat(rows()).isZero();
        assertThat(Drawn.count(rig.world)).isEqualTo(6);
    }

    @Test
    void aChangedRootIsStoredWithTheRowsBelowIt() {
        stand(List.of(house("house")));
        rig.entities.find("house").setAttribute("locked", true);

        rig.visit(source, 5000, 0);
        assertThat(rows()).isZero();
        rig.visit(source, 0, 0);

        assertThat(rig.entities.find("knob").parent().parent().attribute("locked"))
                .isEqualTo(true);
    }

    @Test
    void aScriptOnTheRootLeavesItsDescendantsAsRows() {
        List<String> found = new ArrayList<>();
        rig.entities.define(
                new ComponentType("Home", Table.EMPTY).onStart(self -> found.add("doors: " + rig.count("door"))));

        stand(List.of(house("house").withComponent("Home", Table.EMPTY)));

        assertThat(found).containsExactly("doors: 1");
        assertThat(rows()).isEqualTo(2);
    }

    @Test
    void rowsThatAreClearedWereDestroyed() {
        stand(List.of(house("house")));
        List<Entity> all = rig.entities.findAll("*");

        rig.streaming.clear();

        assertThat(all)
                .hasSize(3)
                .allSatisfy(entity ->
                        assertThatThrownBy(entity::name).hasMessageEndingWith("is not standing: it was destroyed"));
    }

    @Test
    void aRowThatAStopHookAsksForIsClearedToo() {
        List<String> found = new ArrayList<>();
        rig.entities.define(new ComponentType("Guard", Table.EMPTY)
                .onStop((self, reason) -> found.add(rig.entities.find("knob").name())));
        stand(List.of(Rig.rock("guard", 1, 1).withComponent("Guard", Table.EMPTY), house("house")));

        rig.streaming.clear();

        assertThat(found).containsExactly("knob");
        assertThat(rig.count("*") + Drawn.count(rig.world)).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGroupThatOutlastsItsCellDoesNotKeepTheCellsColumns(boolean captured) {
        stand(List.of(house("house"), Rig.rock("rock", 1, 1)));
        WeakReference<Columns> columns = new WeakReference<>(
                rig.world.kernel.world.rows.stream().findFirst().orElseThrow().columns);
        List<Entity> house = List.of(rig.entities.find("house"));

        if (captured) {
            rig.streaming.setLayer("kept", new LayerSettings().persistent(true));
            rig.streaming.capture(house, new Filing().layer("kept"));
        } else {
            rig.streaming.detach(house);
        }
        rig.visit(source, 5000, 0);
        System.gc();

        assertThat(columns.refersTo(null))
                .as("whether the columns were collected")
                .isTrue();
        assertThat(Drawn.count(rig.world)).isEqualTo(3);
    }

    @Test
    void aPresenterHearsOfEachRowUntilItIsBuilt() {
        Lamps lamps = lamps();
        stand(List.of(lamp("a", Table.EMPTY), lamp("b", Table.EMPTY), lamp("c", Table.of("flickers", true))));
        assertThat(lamps.states).isEqualTo(Map.of("a", "active", "b", "active", "c", "built"));

        assertThat(rig.entities.find("b").hasComponent("Lamp")).isTrue();
        rig.streaming.configure(new Settings().activateRadius(10));
        rig.visit(source, -100, 0);
        assertThat(lamps.states).isEqualTo(Map.of("a", "inactive", "b", "built", "c", "built"));

        rig.visit(source, 5000, 0);
        assertThat(lamps.states).isEqualTo(Map.of("a", "hidden", "b", "built", "c", "built"));
    }

    @Test
    void anUntouchedCellComesAndGoesInAFewCalls() {
        Lamps lamps = lamps();
        rig.streaming.configure(new Settings().budget(10_000));

        stand(IntStream.range(0, 2000)
                .mapToObj(i -> lamp("lamp " + i, Table.EMPTY))
                .toList());
        rig.visit(source, 5000, 0);

        assertThat(lamps.states).hasSize(2000).doesNotContainValue("active");
        assertThat(lamps.calls).isLessThan(10);
    }

    @Test
    void rowsOfAPresentedTypeStartOnceTheGameDefinesItsOwn() {
        Lamps unused = lamps();
        stand(List.of(Rig.rock("rock", 1, 1), Rig.rock("post", 1, 1).withChildren(List.of(lamp("lamp", Table.EMPTY)))));
        List<String> started = new ArrayList<>();

        rig.entities.define(new ComponentType("Lamp", Table.EMPTY)
                .onStart(self -> started.add(self.entity().name())));

        assertThat(started).containsExactly("lamp");
        assertThat(rows()).isOne();
    }

    @Test
    void rowsAreFoundToBeWideOnceTheCellsAreSmaller() {
        stand(List.of(Rig.rock("bridge", 1, 1).withChildren(List.of(Rig.rock("end", 80, 0)))));
        assertThat(rig.streaming.diagnose()).isEmpty();

        rig.streaming.configure(new Settings().cellSize(32));

        assertThat(rig.streaming.diagnose()).extracting(Finding::code).contains("wide-group");
    }

    private Lamps lamps() {
        return rig.world.module(Lamps.class, host -> {
            Lamps lamps = new Lamps();
            host.addType(lamps.type(), Schema.open(Table.of("flickers", false)));
            host.presentRows(lamps);
            return lamps;
        });
    }

    private void stand(List<EntityRecord> records) {
        rig.streaming.add(records);
        rig.streaming.flush();
    }

    private long rows() {
        return rig.world.kernel.world.rows.count();
    }

    private static EntityRecord lamp(String name, Table fields) {
        return Rig.rock(name, 1, 1).withComponent("Lamp", fields);
    }

    private static EntityRecord house(String name) {
        return Rig.rock(name, 5, 5)
                .withChildren(List.of(Rig.rock("door", 1, 0).withChildren(List.of(Rig.rock("knob", 1, 0)))));
    }
}
