package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellState;
import dev.vicinity.info.Explanation;
import dev.vicinity.info.Finding;
import dev.vicinity.info.Location;
import dev.vicinity.info.ProxyInfo;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NeedsTest {
    private static final String NEEDS = "Needs";

    private final AssetManager assets = new DesktopAssetManager(true);
    private final Rig rig = new Rig(assets);
    private final Streaming streaming = rig.streaming;

    /** Each hook that has run, as "+name" or "-name". */
    private final List<String> story = new ArrayList<>();

    @TempDir
    private Path folder;

    @BeforeEach
    void defineProbe() {
        rig.entities.define(new ComponentType("Probe", Table.EMPTY)
                .onStart(self -> story.add("+" + self.entity().name()))
                .onStop((self, reason) -> story.add("-" + self.entity().name())));
    }

    @AfterEach
    void close() {
        assertThat(rig.world.errorCount()).isZero();
        rig.close();
    }

    @Test
    void onlyTheNeededGroupStandsAndItComesFirstAndGoesLastWithinOneStep() {
        Entity gate = add("gate", 5000);
        Entity neighbour = add("neighbour", 5001);
        add("lever", 0, gate);
        List<String> events = new ArrayList<>();
        for (CellEvent.Kind kind : List.of(CellEvent.Kind.LOADED, CellEvent.Kind.RELEASED)) {
            streaming.on(kind, event -> events.add(kind + " " + event.key()));
        }
        StreamingPoint source = rig.source(0, 0);
        streaming.step();
        assertThat(story).containsExactly("+gate", "+lever");
        assertThat(neighbour.exists()).isFalse();
        assertThat(streaming.stats().pending()).isZero();
        Explanation why = streaming.explain(gate.id());
        assertThat(why.reason()).isEqualTo("needed");
        assertThat(why.state()).isEqualTo(CellState.RESIDENT);
        assertThat(why.text())
                .isEqualTo(
                        "Entity \"gate\" in cell 78:0 of layer \"default\" stands because entity \"lever\" needs it.");
        assertThat(streaming.explain("78:0", null).text()).contains("entity \"lever\" needs entity \"gate\" in it");
        source.setPosition(new Vector3d(-2000, 0, 0));
        streaming.step();
        assertThat(story).containsExactly("+gate", "+lever", "-lever", "-gate");
        assertThat(events).containsExactly("LOADED 0:0", "RELEASED 0:0");
    }

    @Test
    void aLongChainLandsFromItsEndAndLeavesFromItsStart() {
        int links = 3000;
        streaming.configure(new Settings().budget(1000));
        Entity next = add("0", 9000);
        for (int i = 1; i < links; i++) {
            next = add(String.valueOf(i), i == links - 1 ? 0 : 1000 + i * 7 % 3000, next);
        }
        StreamingPoint source = rig.source(0, 0);
        streaming.flush();
        assertThat(story)
                .isEqualTo(IntStream.range(0, links).mapToObj(i -> "+" + i).toList());
        story.clear();
        rig.visit(source, -2000, 0);
        assertThat(story)
                .isEqualTo(IntStream.range(0, links)
                        .mapToObj(i -> "-" + (links - 1 - i))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 70, 5000})
    void aLoopLandsAndHoldsNothingByItself(double apart) {
        Entity one = add("one", 0);
        Entity other = add("other", apart, one);
        setNeeds(one, other, one);
        StreamingPoint source = rig.source(0, 0);
        streaming.flush();
        assertThat(story).containsExactlyInAnyOrder("+one", "+other");
        rig.visit(source, -2000, 0);
        assertThat(streaming.stats().groupsResident()).isZero();
    }

    @Test
    void aLaterGroupOfTheSameCellLandsFirstAndARowLeavesLast() {
        Entity lever = add("lever", 0);
        Entity gate = add("gate", 1);
        Entity rock = file(Rig.rock("rock", 2, 0), new Filing());
        setNeeds(lever, gate, rock);
        List<Boolean> found = new ArrayList<>();
        rig.entities.define(new ComponentType("Looks", Table.EMPTY)
                .onStart(self -> found.add(rock.exists() && gate.exists()))
                .onStop((self, reason) -> found.add(rock.exists() && gate.exists())));
        streaming.edit(lever, entity -> entity.addComponent("Looks", Table.EMPTY));
        StreamingPoint source = rig.source(0, 0);
        streaming.step();
        rig.visit(source, -2000, 0);
        assertThat(found).containsExactly(true, true);
    }

    @Test
    void cellsThatWaitForEachOtherHoldUpNeitherThemselvesNorOthers() {
        Entity first = add("a1", 0);
        Entity second = add("b1", 70);
        add("a2", 1, second);
        add("b2", 71, first);
        Entity late = add("late", 2, add("far", 9000));
        Entity beyond = add("beyond", 110);
        rig.source(0, 0);
        while (!beyond.exists()) {
            frame();
        }
        assertThat(late.exists()).isFalse();
        assertThat(streaming.isReady(new Vector3d(), 100)).isFalse();
        assertThat(streaming.explain(late.id()).reason()).isEqualTo("waiting-for-needs");
        assertThat(streaming.explain("0:0", null).reason()).isEqualTo("waiting-for-needs");
        frames(5);
        assertThat(story).hasSize(7).containsSubsequence("+b1", "+a2").containsSubsequence("+a1", "+b2");
        assertThat(streaming.isReady(new Vector3d(), 100)).isTrue();
    }

    @Test
    void aChildInAStoreyOfAnOpenWorldIsFoundWithoutAFrameWaiting() {
        streaming.setLayer("tower", new LayerSettings().cellHeight(10));
        Entity tower = file(
                EntityRecord.named("tower").at(90_000, 55, 0).withChildren(List.of(probe("bell", 0))),
                new Filing().layer("tower"));
        add("rope", 0, rig.entities.byId(tower.id() + 1));
        streaming.bake(folder.resolve("a.world"));
        streaming.clear();
        streaming.open(folder.resolve("a.world"));
        StreamingPoint source = rig.source(0, 0);
        int waits = rig.worker.waits;
        frames(12);
        assertThat(story).containsExactly("+bell", "+rope");
        rig.entities.find("bell").setName("rung");
        source.setPosition(new Vector3d(-2000, 0, 0));
        frames(3);
        source.setPosition(new Vector3d());
        frames(12);
        assertThat(rig.worker.waits).isEqualTo(waits);
        assertThat(story).endsWith("-rope", "-rung", "+rung", "+rope");
    }

    @Test
    void aForgottenGeneratedTargetIsMadeAgainWithoutAFrameWaiting() {
        streaming.generate(
                "wild",
                plot -> plot.key().equals("78:0") ? List.of(probe("oak", 5000), probe("ash", 5001)) : List.of(),
                new GeneratorOptions());
        StreamingPoint source = rig.source(5000, 0);
        streaming.flush();
        Entity oak = rig.entities.find("oak");
        rig.visit(source, -2000, 0);
        assertThat(streaming.stats().groups()).isZero();
        add("axe", 0, oak);
        story.clear();
        source.setPosition(new Vector3d());
        int waits = rig.worker.waits;
        frames(12);
        assertThat(story).containsExactly("+oak", "+axe");
        assertThat(rig.worker.waits).isEqualTo(waits);
        rig.visit(source, -2000, 0);
        assertThat(streaming.stats().groups()).isOne();
    }

    @Test
    void aTravellerLandsWhereItHasGotToAndOneThatHasLeftNeedsNothing() {
        Courier.install(rig.world);
        Entity merchant =
                file(probe("merchant", 1000).withComponent(Courier.TYPE, Courier.to(9000, 0, 10)), new Filing());
        add("guild", 0, merchant);
        file(
                needing(probe("gone", 1), add("cart", 7000)).withComponent(Courier.TYPE, Courier.to(-9000, 0, 10)),
                new Filing());
        rig.world.step(100);
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(story).containsExactly("+merchant", "+guild");
        assertThat(streaming.locate(merchant.id()))
                .isEqualTo(new Location("31:0", "default", new Vector3d(2000, 0, 0), true));
    }

    @Test
    void neitherEndBlinksAsItMovesToAnotherCell() {
        Entity gate = add("gate", 5000);
        Entity lever = add("lever", 0, gate);
        StreamingPoint source = rig.source(0, 0);
        streaming.flush();
        gate.setPosition(7000, 0, 0);
        lever.setPosition(-2000, 0, 0);
        rig.visit(source, -2000, 0);
        assertThat(story).containsExactly("+gate", "+lever");
        assertThat(streaming.locate(gate.id()).key()).isEqualTo("109:0");
    }

    @Test
    void aTargetThatIsGoneOrInNoGroupIsNotWaitedFor() {
        Entity removed = add("removed", 5000);
        Entity lever = add("lever", 0, removed, rig.entities.byId(987_654), rig.entities.spawn("loose"));
        streaming.remove(removed.id());
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(story).containsExactly("+lever");
        assertThat(streaming.isReady(new Vector3d(), 100)).isTrue();
        assertThat(streaming.explain(lever.id()).text()).contains("neither stands nor is stored");
        assertThat(unmet()).hasSize(2).last().asString().contains("\"lever\" needs entity 987654");
    }

    @Test
    void aLayerThatIsOffAndAnExclusionHoldAgainstANeedForAsLongAsTheyLast() {
        Entity gate = file(probe("gate", 5000), new Filing().layer("gates"));
        add("lever", 0, gate);
        streaming.setLayer("gates", new LayerSettings().enabled(false));
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(story).containsExactly("+lever");
        assertThat(streaming.explain(gate.id()).reason()).isEqualTo("layer-off");
        assertThat(streaming.explain(gate.id()).text()).contains("\"lever\" needs it");
        assertThat(unmet()).singleElement().asString().contains("layer that is off");
        streaming.setLayer("gates", new LayerSettings().state(LayerState.LOADED));
        streaming.flush();
        assertThat(gate.isActive()).isFalse();
        StreamingPoint fence = streaming.addSource(new Vector3d(5000, 0, 0), Table.of("mode", "exclude"));
        streaming.flush();
        assertThat(gate.exists()).isFalse();
        rig.visit(fence, 9000, 0);
        assertThat(gate.exists()).isTrue();
        assertThat(unmet()).isEmpty();
    }

    @Test
    void aTargetThatCannotBeReadFailsTheCellThatWaitsForItUntilItCan() {
        Entity gate = file(probe("gate", 5000), Rig.vfs());
        Entity lever = add("lever", 0, gate);
        add("wall", 1);
        rig.disk.unreadable = address -> address.key().x() == 78;
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(story).containsExactly("+wall");
        assertThat(streaming.explain(lever.id()).reason()).isEqualTo("failed");
        assertThat(streaming.diagnose()).singleElement().asString().contains("needs entity " + gate.id());
        rig.disk.unreadable = address -> false;
        rig.world.step(1);
        streaming.flush();
        assertThat(story).containsExactly("+wall", "+gate", "+lever");
    }

    @Test
    void anEntityInNoGroupHoldsWhileItStandsAndOutlastsAFailedRead() {
        Entity gate = file(probe("gate", 5000), Rig.vfs());
        rig.disk.unreadable = address -> true;
        Entity quest = rig.entities.spawn(needing(EntityRecord.named("quest"), gate));
        streaming.flush();
        assertThat(streaming.explain(gate.id()).reason()).isEqualTo("failed");
        assertThat(streaming.stats().failed()).isOne();
        assertThat(unmet()).singleElement().asString().contains("cannot be read");
        rig.disk.unreadable = address -> false;
        rig.world.step(1);
        assertThat(gate.isActive()).isTrue();
        quest.destroy();
        streaming.flush();
        assertThat(story).containsExactly("+gate", "-gate");
    }

    @Test
    void aNeedOfAChildFollowsItsChanges() {
        Entity one = add("one", 5000);
        Entity other = add("other", 6000);
        file(EntityRecord.named("house").withChildren(List.of(EntityRecord.named("switch"))), new Filing());
        rig.visit(rig.source(0, 0), 0, 0);
        Entity child = rig.entities.find("switch");
        setNeeds(child, one);
        assertThat(streaming.isReady(new Vector3d(), 10)).isFalse();
        streaming.flush();
        setNeeds(child, other);
        streaming.flush();
        assertThat(List.of(one.exists(), other.exists())).containsExactly(false, true);
        child.removeComponent(NEEDS);
        streaming.flush();
        assertThat(other.exists()).isFalse();
    }

    @Test
    void aNeededGroupIsAsActiveAsItsHolderAndStaysThroughACooldownAndAPause() {
        streaming.configure(new Settings().activateRadius(20).cooldown(5));
        Entity gate = add("gate", 5000);
        add("lever", 0, gate);
        StreamingPoint source = rig.source(-100, 0);
        streaming.flush();
        assertThat(gate.isActive()).isFalse();
        rig.visit(source, 0, 0);
        assertThat(gate.isActive()).isTrue();
        rig.visit(source, -100, 0);
        assertThat(gate.isActive()).isTrue();
        rig.world.step(6);
        assertThat(gate.isActive()).isFalse();
        streaming.configure(new Settings().unloading(false).cooldown(0));
        rig.visit(source, -2000, 0);
        assertThat(story).containsExactly("+gate", "+lever");
        streaming.configure(new Settings().unloading(true));
        streaming.flush();
        assertThat(story).endsWith("-lever", "-gate");
    }

    @Test
    void nothingIsFetchedWhileLoadingIsPaused() {
        Entity gate = add("gate", 5000);
        streaming.configure(new Settings().loading(false));
        rig.entities.spawn(needing(EntityRecord.named("quest"), gate));
        streaming.flush();
        assertThat(streaming.explain(gate.id()).reason()).isEqualTo("loading-paused");
        streaming.configure(new Settings().loading(true));
        streaming.flush();
        assertThat(gate.exists()).isTrue();
    }

    @Test
    void aCellShowsItsProxyUnlessAllOfItIsHeld() {
        Entity alone = file(Rig.rock("alone", 400, 0), new Filing());
        Entity among = file(Rig.rock("among", -400, 0), new Filing());
        file(Rig.rock("rest", -401, 0), new Filing());
        streaming.deriveProxies(new ProxyOptions());
        rig.visit(rig.source(0, 0), 0, 0);
        Entity quest = rig.entities.spawn(needing(EntityRecord.named("quest"), alone, among));
        streaming.flush();
        assertThat(streaming.proxies())
                .filteredOn(proxy -> proxy.entities() > 0)
                .extracting(ProxyInfo::key)
                .containsExactly("-7:0");
        quest.destroy();
        streaming.flush();
        assertThat(streaming.stats().proxiesResident()).isEqualTo(2);
    }

    @Test
    void theMemoryLimitCountsOnlyTheNeededGroupAndCutsOtherCellsForIt() {
        String ballast = "x".repeat(40_000);
        Entity gate = file(EntityRecord.named("gate").at(5000, 0, 0).withAttribute("ballast", ballast), new Filing());
        file(EntityRecord.named("keep").at(5001, 0, 0).withAttribute("ballast", ballast.repeat(20)), new Filing());
        Entity near = file(EntityRecord.named("near").at(70, 0, 0).withAttribute("ballast", ballast), new Filing());
        Entity far = file(EntityRecord.named("far").at(130, 0, 0).withAttribute("ballast", ballast), new Filing());
        add("lever", 30, gate);
        streaming.configure(new Settings().memoryLimit(100_000));
        rig.visit(rig.source(30, 30), 30, 30);
        assertThat(List.of(gate.exists(), near.exists(), far.exists())).containsExactly(true, true, false);
    }

    @Test
    void aHolderThatTheLimitCutsForWhatItNeedsDoesNotKeepAFlushGoing() {
        Entity gate = file(
                EntityRecord.named("gate").at(5000, 0, 0).withAttribute("ballast", "x".repeat(200_000)), new Filing());
        Entity lever = add("lever", 100, gate);
        streaming.configure(new Settings().memoryLimit(100_000));
        rig.visit(rig.source(30, 30), 30, 30);
        assertThat(List.of(gate.exists(), lever.exists())).containsOnly(false);
        assertThat(streaming.explain(lever.id()).reason()).isEqualTo("memory");
    }

    @Test
    void theArtOfWhatIsNeededCountsAgainstItsHolder() throws IOException {
        Files.write(folder.resolve("gate.glb"), Kit.textured(null, 512).glb());
        assets.registerLocator(folder.toString(), FileLocator.class);
        Entity gate = file(EntityRecord.named("gate").at(5000, 0, 0).withModel("gate.glb"), new Filing());
        add("lever", 100, gate);
        rig.draw();
        streaming.configure(new Settings().memoryLimit(300_000));
        rig.source(30, 30);
        frames(30);
        story.clear();
        frames(100);
        assertThat(story).isEmpty();
        assertThat(gate.exists()).isFalse();
        streaming.configure(new Settings().memoryLimit(30_000_000));
        streaming.flush();
        assertThat(story).containsExactly("+lever");
        assertThat(gate.exists()).isTrue();
    }

    @Test
    void aSwapHandsATargetOverWithoutABlink() {
        Entity gate = add("gate", 5000);
        file(needing(probe("day", 0), gate), new Filing().layer("day"));
        file(needing(probe("night", 0), gate), new Filing().layer("night"));
        streaming.setLayer("night", new LayerSettings().enabled(false));
        rig.visit(rig.source(0, 0), 0, 0);
        streaming.swapLayers("day", "night");
        for (int i = 0; i < 8; i++) {
            frame();
            assertThat(gate.isActive()).isTrue();
        }
        assertThat(story).containsExactly("+gate", "+day", "+night", "-day");
    }

    @Test
    void aTypeOfTheGamesOwnWinsEvenOverOneThatHolds() {
        Entity gate = add("gate", 5000);
        add("lever", 0, gate);
        StreamingPoint source = rig.source(0, 0);
        streaming.flush();
        rig.entities.define(new ComponentType(NEEDS, Table.of("targets", false, "hunger", 0)));
        streaming.flush();
        rig.visit(source, -2000, 0);
        rig.visit(source, 0, 0);
        assertThat(story).containsExactly("+gate", "+lever", "-gate", "-lever", "+lever");
    }

    @Test
    void badTargetsAreRefused() {
        Entity entity = rig.entities.spawn("lever");
        assertThatThrownBy(() -> entity.addComponent(NEEDS, Table.of("targets", List.of(entity, 7))))
                .hasMessageContaining("expected an entity, got 7");
        assertThatThrownBy(() -> entity.addComponent(NEEDS, Table.of("targets", entity)))
                .hasMessageContaining("targets: expected an array of entities");
    }

    private List<String> unmet() {
        return streaming.diagnose().stream()
                .filter(finding -> finding.code().equals("unmet-need"))
                .map(Finding::text)
                .toList();
    }

    private void frames(int count) {
        for (int i = 0; i < count; i++) {
            frame();
        }
    }

    private void frame() {
        rig.world.update(0.1);
        rig.worker.run(Integer.MAX_VALUE);
    }

    private Entity add(String name, double x, Entity... targets) {
        return file(targets.length == 0 ? probe(name, x) : needing(probe(name, x), targets), new Filing());
    }

    private Entity file(EntityRecord record, Filing filing) {
        return rig.entities.byId(streaming.add(List.of(record), filing).ids().get(0));
    }

    private void setNeeds(Entity needer, Entity... targets) {
        streaming.edit(needer, entity -> entity.addComponent(NEEDS, Table.of("targets", List.of(targets))));
    }

    private static EntityRecord probe(String name, double x) {
        return EntityRecord.named(name).at(x, 0, 0).withComponent("Probe", Table.EMPTY);
    }

    private static EntityRecord needing(EntityRecord record, Entity... targets) {
        return record.withComponent(NEEDS, Table.of("targets", List.of(targets)));
    }
}
