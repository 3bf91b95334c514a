package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.CellInfo;
import dev.vicinity.info.CellState;
import dev.vicinity.info.Location;
import dev.vicinity.info.ProxyInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.option.CellQuery;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;

/** A recount of the simulation's world, which checks what must be true between any two steps. */
final class Census {
    final Stats stats;
    final Map<String, CellInfo> cells = new HashMap<>();
    final Map<String, ProxyInfo> proxies = new HashMap<>();

    private final Map<String, Long> standingGroups = new HashMap<>();
    private final Set<String> withInactive = new HashSet<>();
    private final Rig rig;
    private final Gameplay game;

    Census(Rig rig, Gameplay game) {
        this.rig = rig;
        this.game = game;
        game.noticeDetached();
        stats = rig.streaming.stats();
        rig.streaming.cells(new CellQuery()).forEach(cell -> cells.put(cell.layer() + " " + cell.key(), cell));
        rig.streaming.proxies().forEach(proxy -> proxies.put(proxy.layer() + " " + proxy.key(), proxy));
        for (Expected.Thing root : game.expected.roots()) {
            if (game.handle(root).exists()) {
                Location at = rig.streaming.locate(root.id);
                assertThat(at).as("the place of %s", root.name).isNotNull();
                assertThat(at.layer()).isEqualTo(root.layer);
                standingGroups.merge(at.layer() + " " + at.key(), 1L, Long::sum);
                if (!game.handle(root).isActive()) {
                    withInactive.add(at.layer() + " " + at.key());
                }
            }
        }
    }

    boolean isWhole(String cell) {
        return cells.containsKey(cell) && cells.get(cell).groups() == standingGroups.getOrDefault(cell, 0L);
    }

    boolean hasStanding(String cell) {
        return standingGroups.containsKey(cell);
    }

    /** Whether all its groups stand and are active. */
    boolean isLive(String cell) {
        return isWhole(cell) && !withInactive.contains(cell);
    }

    boolean isCovered(String cell) {
        return proxies.containsKey(cell) && proxies.get(cell).entities() > 0;
    }

    void check() {
        checkEntities();
        checkTotals();
    }

    private void checkEntities() {
        int standing = 0;
        for (Expected.Thing thing : game.expected.things) {
            Entity entity = game.handle(thing);
            Expected.Thing top = thing.top();
            assertThat(entity.exists())
                    .as("whether %s stands with its group", thing.name)
                    .isEqualTo(top.layer == null || game.handle(top).exists());
            if (entity.exists()) {
                standing++;
                assertThat(List.of(
                                entity.name(),
                                game.expected.onTheMap(entity.worldPosition()),
                                entity.isActive(),
                                entity.attribute("mark"),
                                entity.parent() == null ? 0L : entity.parent().id()))
                        .isEqualTo(List.of(
                                thing.name,
                                game.expected.onTheMap(thing.worldPosition),
                                top.layer == null || game.handle(top).isActive(),
                                thing.mark,
                                thing.parent == null ? 0L : thing.parent.id));
            }
        }
        assertThat(rig.count("e*"))
                .as("standing entities: none is doubled or back from the dead")
                .isEqualTo(standing);
        assertThat(Drawn.count(rig.world))
                .as("models in the scene")
                .isEqualTo(rig.entities.findAll("*").stream()
                        .filter(Entity::isActive)
                        .count());
    }

    private void checkTotals() {
        List<Expected.Thing> grouped = game.expected.things.stream()
                .filter(thing -> thing.top().layer != null)
                .toList();
        assertThat(stats.groups())
                .as("groups")
                .isEqualTo(game.expected.roots().size())
                .isEqualTo(sum(CellInfo::groups));
        assertThat(stats.entitiesTotal())
                .as("entitiesTotal")
                .isEqualTo(grouped.size())
                .isEqualTo(sum(CellInfo::entities));
        assertThat(stats.groupsResident())
                .as("groupsResident")
                .isEqualTo(standingGroups.values().stream().mapToLong(n -> n).sum());
        assertThat(stats.entitiesResident())
                .as("entitiesResident")
                .isEqualTo(grouped.stream()
                        .filter(thing -> game.handle(thing).exists())
                        .count());
        assertThat(stats.entitiesActive())
                .as("entitiesActive")
                .isEqualTo(grouped.stream()
                        .map(game::handle)
                        .filter(each -> each.exists() && each.isActive())
                        .count());
        assertThat(stats.bytesStored()).as("bytesStored").isEqualTo(sum(CellInfo::bytes));
        assertThat(stats.bytesResident())
                .as("bytesResident")
                .isBetween(
                        sum(cell -> isWhole(cell.layer() + " " + cell.key()) ? cell.bytes() : 0),
                        sum(cell -> standingGroups.containsKey(cell.layer() + " " + cell.key()) ? cell.bytes() : 0));
        assertThat(stats.cells()).as("cells").isEqualTo(cells.size());
        assertThat(stats.cellsResident())
                .as("cellsResident")
                .isEqualTo(sum(cell -> cell.state() == CellState.RESIDENT ? 1 : 0));
        assertThat(stats.proxies()).as("proxies").isEqualTo(proxies.size());
        assertThat(stats.entitiesProxy()).as("entitiesProxy").isEqualTo(rig.count("proxy"));
        cells.forEach((name, cell) -> assertThat(cell.state() != CellState.RESIDENT || isWhole(name))
                .as("%s stands whole if resident", name)
                .isTrue());
    }

    private long sum(ToLongFunction<CellInfo> value) {
        return cells.values().stream().mapToLong(value).sum();
    }
}
