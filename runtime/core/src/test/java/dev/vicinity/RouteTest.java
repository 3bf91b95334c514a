package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.option.Radii;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteTest {
    private static final Path FIXTURE = Path.of("src/test/resources/formats/v1.route.json");
    private static final double FRAME = 1.0 / 60;

    private final Rig rig = new Rig();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void version1IsFlownAndWrittenAsItWas() throws Exception {
        Entity player = source(rig, "Player");
        StreamingPoint scout = rig.source(9, 9).setName("Späher");
        rig.world.onUpdate(dt -> player.setPosition(-1, -1, -1));
        Route route = Route.read(FIXTURE);
        Route.Replay replay = route.replay(rig.world);
        assertThat(scout.isEnabled()).isFalse();

        rig.world.step(1);
        assertThat(player.position()).isEqualTo(new Vector3d(50, 2, 25.25));
        assertThat(player.rotation().transform(new Vector3d(0, 0, 1)).distance(1, 0, 0))
                .isLessThan(1e-9);
        assertThat(scout.isEnabled()).isTrue();
        assertThat(scout.position().x).isEqualTo(-300);
        rig.world.step(0.999);
        assertThat(player.position().x).isBetween(99.0, 100.0);
        rig.world.step(0.001);
        assertThat(player.position().x).isEqualTo(5000);
        rig.world.step(1);
        assertThat(scout.isEnabled()).isFalse();
        assertThat(replay.isOver()).isFalse();
        rig.world.step(1);
        assertThat(replay.isOver()).isTrue();

        replay.close();
        rig.world.step(1);
        assertThat(scout.isEnabled()).isTrue();
        assertThat(player.position().x).isEqualTo(-1);
        route.write(folder.resolve("again.json"));
        assertThat(folder.resolve("again.json")).hasSameTextualContentAs(FIXTURE, StandardCharsets.UTF_8);
    }

    @Test
    void aSourceFollowsItsCameraAgainOnceAReplayIsClosed() {
        Camera camera = new Camera(4, 3);
        StreamingPoint eye = rig.streaming.addSource(camera, Radii.NONE).setName("Player");
        rig.source(9, 9).setName("Späher");
        try (Route.Replay replay = Route.read(FIXTURE).replay(rig.world)) {
            rig.world.step(1);
            assertThat(replay.isOver()).isFalse();
            assertThat(eye.position().x).isEqualTo(50);
        }
        camera.setLocation(new Vector3f(700, 0, 0));
        rig.world.step(1);
        assertThat(eye.position().x).isEqualTo(700);
    }

    @Test
    void aReplayPutsEverySourceWhereItWasInEveryFrame() throws Exception {
        Path file = folder.resolve("route.json");
        List<List<SourceInfo>> recorded = new ArrayList<>();
        Entity rider = populate(rig, true);
        List<Vector3d> views = new ArrayList<>();
        try (Route.Recording recording = Route.record(rig.world)) {
            for (int frame = 0; frame < 300; frame++) {
                rig.world.step(FRAME);
                recorded.add(enabled(rig));
                views.add(view(rider));
            }
            recording.route().write(file);
        }
        assertThat(Files.readAllLines(file)).as("far fewer lines than frames").hasSizeLessThan(200);

        try (Rig other = new Rig()) {
            Entity otherRider = populate(other, false);
            Route.Replay replay = Route.read(file).replay(other.world);
            for (int frame = 0; frame < 300; frame++) {
                assertThat(replay.isOver()).isFalse();
                other.world.step(FRAME);
                List<SourceInfo> sources = enabled(other);
                assertThat(sources).as("frame " + frame).hasSameSizeAs(recorded.get(frame));
                for (int i = 0; i < sources.size(); i++) {
                    assertThat(sources.get(i)
                                    .position()
                                    .distance(recorded.get(frame).get(i).position()))
                            .as("source " + i + " in frame " + frame)
                            .isLessThan(0.03);
                }
                assertThat(Math.toDegrees(view(otherRider).angle(views.get(frame))))
                        .isLessThan(0.3);
            }
            assertThat(replay.isOver()).isTrue();
            replay.checkSources();
        }
    }

    @Test
    void aReplayStartsWithOnlyItsFirstPointLoadedAndNothingWasted() {
        rig.streaming.add(List.of(Rig.rock("first", 0, 0), Rig.rock("between", 150, 0), Rig.rock("old", 300, 0)));
        source(rig, "Player").setPosition(200, 0, 0);
        rig.source(0, 0).setName("Späher");
        rig.streaming.flush();
        Route.read(FIXTURE).replay(rig.world);
        assertThat(List.of(rig.count("first"), rig.count("between"), rig.count("old")))
                .containsExactly(1, 0, 0);

        List<Long> wasted = new ArrayList<>();
        rig.streaming.onStep(step -> wasted.add(step.wastedLoads()));
        rig.world.step(1);
        assertThat(rig.count("between")).isOne();
        assertThat(wasted).containsExactly(0L);
    }

    @Test
    void onlyAppearingAndTeleportingAreArrivals() {
        StreamingPoint jet = rig.source(0, 0);
        List<Vector3dc> arrivals = new ArrayList<>();
        Route.onArrival(rig.world, arrivals::add);
        for (double x : new double[] {0, 10, 30, 80, 130, 180, 9000, 9050, 9100}) {
            jet.setPosition(new Vector3d(x, 0, 0));
            rig.world.step(FRAME);
        }
        assertThat(arrivals).extracting(Vector3dc::x).containsExactly(0.0, 9000.0);
    }

    @Test
    void aSourceThatTheLevelLacksIsNamed() {
        Entity player = source(rig, "Pleyer");
        assertThatThrownBy(() -> Route.read(FIXTURE).replay(rig.world))
                .hasMessage(FIXTURE + ": sources[0].name: unknown source \"Player\"; did you mean \"Pleyer\"?");

        player.setName("Player");
        Route.Replay replay = Route.read(FIXTURE).replay(rig.world);
        rig.world.step(1);
        assertThatThrownBy(replay::checkSources).hasMessageContaining("sources[1].name: unknown source \"Späher\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "vicinity-route | vicinity-tuning | : format: expected",
                "\"version\": 1 | \"version\": 2 | : version: 2 needs a newer Vicinity",
                "\"seconds\": 4 | \"seconds\": -4 | :4: seconds: expected a time",
                "\"seconds\": 4 | \"secs\": 4 | :4: unknown field \"secs\"",
                "\"name\": \"Player\", | '' | sources[0].name: expected a string",
                "[3] | [0.5] | :13: sources[1].path[1]: expected a time from 1",
                "[3] | [3, 1] | :13: sources[1].path[1]: expected [time]",
                "-300 | \"west\" | :12: sources[1].path[0][1]: expected a finite number",
                "-300 | 1e30 | :12: sources[1].path[0].position.x",
                "0, 0, 0, 1] | 0, 0, 0, 0] | :7: sources[0].path[0].rotation",
                "[3] | [3 | not valid JSON"
            })
    void aFaultIsGivenItsFileAndField(String good, String bad, String message) throws Exception {
        Path file = Files.writeString(
                folder.resolve("bad.json"), Files.readString(FIXTURE).replace(good, bad));
        assertThatThrownBy(() -> Route.read(file))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContaining(message);
    }

    /** Sources come and go alike in both worlds, but move and switch only in one. Returns one that rides on another. */
    private static Entity populate(Rig rig, boolean moves) {
        Entity rider = source(rig, "Rider");
        Entity horse = source(rig, "Horse");
        rider.setPosition(0, 2, 1);
        rider.setParent(horse);
        List<StreamingPoint> unnamed = new ArrayList<>(List.of(rig.source(0, 0), rig.source(0, 0)));
        int[] frame = {0};
        rig.world.onUpdate(dt -> {
            int now = ++frame[0];
            if (now == 100) {
                unnamed.remove(0).remove();
            } else if (now == 150) {
                unnamed.add(rig.streaming.addSource(new Vector3d(), Radii.NONE));
            }
            if (moves) {
                horse.setPosition(50 * Math.sin(now / 90.0), 0, now < 200 ? now : 7000);
                horse.setRotation(Transform.eulerDegrees(0, now, 0));
                rider.setRotation(Transform.eulerDegrees(now / 10.0, 0, 0));
                for (int i = 0; i < unnamed.size(); i++) {
                    unnamed.get(i).setPosition(new Vector3d(now, 0, 1000 * i)).setEnabled(i == 0 || now % 70 < 50);
                }
            }
        });
        return rider;
    }

    private static Vector3d view(Entity rider) {
        return rider.parent().rotation().mul(rider.rotation()).transform(new Vector3d(0, 0, 1));
    }

    private static List<SourceInfo> enabled(Rig rig) {
        return rig.streaming.sources().stream().filter(SourceInfo::enabled).toList();
    }

    private static Entity source(Rig rig, String name) {
        Entity entity = rig.entities.spawn(name);
        entity.addComponent("StreamingSource", Table.EMPTY);
        return entity;
    }
}
