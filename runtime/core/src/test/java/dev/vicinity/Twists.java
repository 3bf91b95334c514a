package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.CellState;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Zoom;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Random;

/** Draws the rule's further inputs into a simulated game, and takes them out again at its end. */
final class Twists {
    /** A multiple of every cell side that the game uses, at every level. */
    private static final double PERIOD = 9600;

    /** Null on a map that wraps. */
    final LateGround ground;

    /** A swap hands a square from one layer to another, which {@link SwapTest} follows. */
    boolean hasSwapped;

    private final Rig rig;
    private final Streaming streaming;
    private final Gameplay game;
    private final Random random;
    private final StreamingPoint hole;

    Twists(Rig rig, Gameplay game, Random random) {
        this.rig = rig;
        this.streaming = rig.streaming;
        this.game = game;
        this.random = random;
        this.ground = random.nextBoolean() ? new LateGround(random) : null;
        if (ground == null) {
            game.expected.period = PERIOD;
            streaming.configure(new Settings().wrap(PERIOD, PERIOD));
        } else {
            rig.world.kernel.streamer.grounding.setFooting(ground);
        }
        // With every proxy in reach, a cell that was shown must stay shown wherever the sources go.
        streaming.configure(new Settings().proxyRadius(1e5));
        hole = streaming.addSource(game.anywhere(), Table.of("mode", "exclude", "loadRadius", 20));
        Gameplay.LAYERS.forEach(this::cut);
    }

    /** Whether each of a layer's cells that has a proxy is to be shown one way or the other. */
    static boolean showsAll(LayerInfo layer) {
        return layer.effectiveState() == LayerState.ACTIVATED
                && !layer.persistent()
                && layer.minRadius() == 0
                && layer.zoom() == null;
    }

    static LayerSettings plain() {
        return new LayerSettings()
                .state(LayerState.ACTIVATED)
                .parent(null)
                .persistent(false)
                .minRadius(0)
                .zoom(null)
                .side(null)
                .activateRadius(0)
                .cooldown(null);
    }

    void act() {
        String layer = Gameplay.LAYERS.get(random.nextInt(2));
        StreamingPoint source = game.sources.get(random.nextInt(game.sources.size()));
        try {
            switch (random.nextInt(14)) {
                case 0 ->
                    streaming.configure(new Settings()
                            .activateRadius(random.nextInt(3) * 12)
                            .cooldown(random.nextInt(2) * 0.35));
                case 1 ->
                    streaming.configure(
                            new Settings().loading(random.nextInt(4) > 0).unloading(random.nextInt(4) > 0));
                case 2 -> hole.setPosition(game.anywhere());
                case 3 -> source.set("lookAhead", random.nextInt(3) * 0.2).set("priority", random.nextInt(3));
                case 4 ->
                    streaming.setLayer(
                            layer, plain().state(List.of(LayerState.values()).get(random.nextInt(3))));
                case 5 -> streaming.setLayer(layer, plain().persistent(random.nextBoolean()));
                case 6 ->
                    streaming.setLayer(
                            layer,
                            plain().minRadius(random.nextInt(25))
                                    .zoom(random.nextInt(4) == 0 ? new Zoom(1.0, null) : null));
                case 7 -> streaming.setLayer("b", new LayerSettings().parent("a"));
                case 8 -> cut(layer);
                case 9 -> {
                    streaming.swapLayers(layer, layer.equals("a") ? "b" : "a");
                    hasSwapped = true;
                }
                default -> streaming.setLayer(layer, plain().activateRadius(random.nextInt(2) * 15));
            }
        } catch (InputException refused) {
            assertThat(refused)
                    .hasMessageFindingMatch("authored proxies exist|open world file|same level|that it is under");
        } catch (StoreException unreadable) {
            assertThat(unreadable).hasMessageContaining("bad sector");
        }
    }

    void resume() {
        streaming.configure(new Settings().loading(true).unloading(true));
    }

    void end() {
        hole.remove();
        streaming.configure(new Settings().activateRadius(0));
        Gameplay.LAYERS.forEach(layer -> streaming.setLayer(layer, plain()));
    }

    void checkGround(Census census) {
        if (ground != null) {
            assertThat(ground.pinned())
                    .as("cells that keep the ground solid")
                    .isEqualTo(census.cells.entrySet().stream()
                            .filter(cell ->
                                    cell.getValue().state() != CellState.RELEASED || census.hasStanding(cell.getKey()))
                            .count());
        }
    }

    private void cut(String layer) {
        LayerSettings cut = new LayerSettings()
                .level(random.nextInt(2))
                .cellHeight(random.nextInt(2) * 20)
                .contentBounds(random.nextBoolean());
        (random.nextBoolean() ? Gameplay.LAYERS : List.of(layer)).forEach(each -> rig.streaming.setLayer(each, cut));
    }
}
