package dev.vicinity.network.strangers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.network.Session;
import dev.vicinity.network.Session.Run;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Side;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a client can make a server do by where it claims to look. */
@Tag("slow")
class CostlyViewsTest {
    private static final ToServer.Area ALL = new ToServer.Area("default", Squares.ALL);

    private Session session;

    @BeforeEach
    void begin(@TempDir Path folder) {
        session = new Session(folder);
    }

    @AfterEach
    void stop() {
        session.close();
    }

    @Test
    void aViewOfEverythingIsReadByAndBy() {
        serveCells(20_000);
        Stranger eve = Stranger.admitted(session, "eve");
        eve.send(new ToServer.View(1, List.of(ALL), List.of()));
        session.run(0.5);
        assertThat(eve.all(ToClient.Whole.class)).hasSizeBetween(1, 10 * 512);
        session.until(() -> !eve.all(ToClient.Synced.class).isEmpty());
        assertThat(eve.all(ToClient.Whole.class)).hasSize(20_000);
    }

    @Test
    void viewsThatComeAndGoWaitTheirTurn() {
        serveCells(20_000);
        Stranger eve = Stranger.admitted(session, "eve");
        for (int tick = 1; tick <= 60; tick++) {
            eve.send(new ToServer.View(tick, tick % 2 == 0 ? List.of(ALL) : List.of(), List.of()));
            session.tick();
        }
        assertThat(eve.all(ToClient.Forget.class)).hasSizeBetween(20_000, 4 * 20_000);
        assertThat(eve.reason()).isNull();
    }

    @Test
    void theSameCellsAskedForAThousandTimesAreRefused() {
        serveCells(2000);
        Stranger eve = Stranger.admitted(session, "eve");
        eve.send(new ToServer.View(1, Collections.nCopies(1000, ALL), List.of()));
        session.run(0.2);
        assertThat(eve.reason()).isEqualTo("its view's areas have over 524288 changed cells between them");
    }

    @Test
    void tooManyNearCellsAreRefusedAndTooManyFarOnesLeftOut() {
        serveCells(Protocol.CELLS_IN_VIEW + 1);
        Stranger near = Stranger.admitted(session, "near").send(new ToServer.View(1, List.of(ALL), List.of()));
        Stranger far = Stranger.admitted(session, "far").send(new ToServer.View(1, List.of(), List.of(ALL)));
        session.run(0.2);
        assertThat(near.reason()).isEqualTo("over 65536 changed cells are in its view");
        assertThat(far.reason()).isNull();
        assertThat(far.all(ToClient.Synced.class)).hasSize(1);
    }

    @Test
    void aViewNamesNoLayerIntoBeingAndGetsNoneOfTheServersOwn() {
        Run server = session.serve(run -> {
            run.streaming.setLayer("secret", new LayerSettings().side(Side.SERVER));
            run.streaming.add(List.of(EntityRecord.named("plan")), new Filing().layer("secret"));
        });
        session.join("ada", run -> {}).close();
        session.run(0.2);
        List<String> before =
                server.streaming.layers().stream().map(LayerInfo::name).toList();
        Stranger eve = Stranger.admitted(session, "eve");
        eve.send(new ToServer.View(
                1,
                Stream.of("secret", "@avatars", "../made up", "")
                        .map(layer -> new ToServer.Area(layer, Squares.ALL))
                        .toList(),
                List.of()));
        session.until(() -> !eve.all(ToClient.Synced.class).isEmpty());
        assertThat(eve.all(ToClient.Whole.class)).isEmpty();
        assertThat(server.streaming.layers()).extracting(LayerInfo::name).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"64, 1024", "4, 256", "1, 120"})
    void hugeRadiiAreCut(double cellSize, double sight) {
        Run server = session.serve(run -> run.streaming.configure(new Settings().cellSize(cellSize)));
        Stranger eve = Stranger.admitted(session, "eve");
        eve.send(new ToServer.Eyes(
                List.of(new ToServer.Eye(0, 0, 0, 1e300, 1e300, true), new ToServer.Eye(9, 0, 9, 1e300, 0, false))));
        session.run(0.3);
        assertThat(server.streaming.sources())
                .extracting(SourceInfo::loadRadius)
                .containsExactly(sight, sight);
    }

    @Test
    void oneWhoJumpsAboutAGeneratedWorldHoldsUpNoOther() {
        int[] made = {0};
        Run server = session.serve(run -> run.streaming.generate(
                "wild",
                plot -> {
                    made[0]++;
                    return List.of(EntityRecord.named("bush").at(plot.minX() + 1, 0, plot.minZ() + 1));
                },
                new GeneratorOptions()));
        Run ada = session.join("ada", run -> {});
        Stranger eve = Stranger.admitted(session, "eve");
        Random random = new Random(1);
        int mostMade = 0;
        int mostCells = 0;
        for (int tick = 0; tick < 100; tick++) {
            eve.send(
                    eve.move(random.nextDouble(1e9), 0, random.nextDouble(1e9)),
                    new ToServer.Eyes(IntStream.range(0, Protocol.EYES)
                            .mapToObj(i -> new ToServer.Eye(random.nextDouble(1e9), 0, 1e6, 1e9, 1e9, i == 0))
                            .toList()));
            ada.net.avatar().setPosition(10.0 * tick, 0, 0);
            made[0] = 0;
            session.tick();
            mostMade = Math.max(mostMade, made[0]);
            mostCells =
                    Math.max(mostCells, server.streaming.cells(new CellQuery()).size());
            if (tick > 10) {
                assertThat(server.streaming.isReady(ada.net.avatar().position(), 30))
                        .as("tick %d", tick)
                        .isTrue();
            }
        }
        assertThat((long) mostMade)
                .isPositive()
                .isLessThanOrEqualTo(server.streaming.config().budget());
        assertThat(mostCells).isLessThan(1000);
    }

    private void serveCells(int count) {
        session.serve(run -> run.streaming.add(IntStream.range(0, count)
                .mapToObj(i -> EntityRecord.named("post").at(1000 + 64 * (i % 300), 0, 64 * Math.floorDiv(i, 300)))
                .toList()));
    }
}
