package dev.vicinity.player.measure;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.record.EntityRecord;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HorizonTest {
    private static final Knob PIN = Knob.world("proxyRadius");

    private final Vicinity world = new Vicinity(new DesktopAssetManager(true));
    private final Streaming streaming = world.streaming();

    @BeforeEach
    void housesWithProxiesAndTowersWithout() {
        streaming.addSource(new Vector3d(), Radii.of(260, 320)).setName("hero");
        streaming.add(List.of(EntityRecord.named("house")), new Filing().layer("houses"));
        streaming.setProxy("0:0", List.of(EntityRecord.named("box")), "houses");
        streaming.add(List.of(EntityRecord.named("tower")), new Filing().layer("towers"));
        streaming.setLayer("towers", new LayerSettings().loadRadius(2000));
    }

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void itStaysWhereTheProxiesEnded() {
        assertThat(horizonAfter(all(80, null).over(Tuning.EMPTY))).isEqualTo(1280);
    }

    @Test
    void aKeptLayerDoesNotLoseItsFarFieldToThePin() {
        streaming.setLayer("towers", new LayerSettings().loadRadius(400));
        streaming.setProxy("0:0", List.of(EntityRecord.named("box")), "towers");
        assertThat(horizonAfter(all(80, null, "towers").over(Tuning.EMPTY))).isEqualTo(2400);
    }

    @Test
    void itMovesWhenThatIsAskedFor() {
        streaming.configure(new Settings().proxyRadius(512));
        assertThat(all(80, 700.0).over(Tuning.EMPTY).get(PIN)).isEqualTo(700);
        assertThat(horizonAfter(all(80, Horizon.FOLLOWS).over(Tuning.EMPTY))).isEqualTo(352);
    }

    @Test
    void theLevelsOwnPinIsCarriedOnlyInTheReplaysThatReachIt() {
        streaming.configure(new Settings().proxyRadius(512));
        Setting wide = all(600, null);
        Setting narrow = all(80, null);
        assertThat(narrow.over(Tuning.EMPTY).has(PIN)).isFalse();
        assertThat(horizonAfter(wide.overAnother(Tuning.EMPTY.with(PIN, 512)))).isEqualTo(726);
        assertThat(horizonAfter(narrow.overAnother(Tuning.EMPTY))).isEqualTo(512);
    }

    @Test
    void aHorizonInsideTheWorldsOwnRadiusLiesJustBeyondThat() {
        streaming.applyTuning(Tuning.EMPTY.with(Knob.source("hero", "unloadRadius"), 40));
        assertThat(horizonAfter(all(20, null).over(Tuning.EMPTY))).isEqualTo(198);
    }

    /** Every radius that the search has, at one length. */
    private Setting all(double radius, Double horizon, String... kept) {
        Survey survey = new Survey(new Demands(50, Map.of(), null));
        survey.look(streaming);
        RadiiInForce radii = new RadiiInForce();
        radii.look(world);
        Setting found = survey.setting(streaming, List.of(kept));
        Setting setting = found.with(new Horizon(world, found, radii, horizon));
        for (Dial dial : found.dials()) {
            setting = setting.with(dial, radius);
        }
        return setting;
    }

    private double horizonAfter(Tuning tuning) {
        streaming.applyTuning(tuning);
        return streaming.sources().get(0).proxyRadius();
    }
}
