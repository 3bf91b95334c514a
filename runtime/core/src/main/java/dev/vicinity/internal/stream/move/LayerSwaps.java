package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Rulebook;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Swaps two layers square by square. What is shown of the old layer is frozen, and the new layer loads masked, until
 * one step can hide the old square and show the new.
 */
public final class LayerSwaps implements Phase<Step> {
    private static final class Exchange {
        final Lattice.Index square;
        final List<Cell> shown = new ArrayList<>();
        Set<String> coming;

        Exchange(Lattice.Index square, Set<String> coming) {
            this.square = square;
            this.coming = coming;
        }
    }

    private final World world;
    private final Manifest manifest;
    private final Ledger ledger;
    private final Configuration configuration;
    private final ProxyLoader proxyLoader;
    private final Set<Exchange> exchanges = new LinkedHashSet<>();
    private boolean anyReady;

    public LayerSwaps(
            World world, Manifest manifest, Ledger ledger, Configuration configuration, ProxyLoader proxyLoader) {
        this.world = world;
        this.manifest = manifest;
        this.ledger = ledger;
        this.configuration = configuration;
        this.proxyLoader = proxyLoader;
    }

    public void swap(String from, String to) {
        check(from, to);
        Set<String> going = family(from);
        Set<String> coming = family(to);
        configuration.setState(from, LayerState.UNLOADED);
        configuration.setState(to, LayerState.ACTIVATED);
        Map<Lattice.Index, Exchange> bySquare = new LinkedHashMap<>();
        for (Exchange earlier : exchanges) {
            if (earlier.coming.contains(from)) {
                unmask(earlier);
                earlier.coming = coming;
                bySquare.put(earlier.square, earlier);
            }
        }
        for (Cell cell : cellsOf(going)) {
            Lattice.Index square = new Lattice.Index(cell.key(), cell.storey());

            if (!cell.isFrozen() && (cell.standing().activeReleasable() > 0 || cell.showsProxy())) {
                cell.setFrozen(true);
                bySquare.computeIfAbsent(square, unused -> begin(square, coming))
                        .shown
                        .add(cell);
            }
            // The new cell takes over the old one's aim, since between the load and unload radii it would not be
            // wanted.
            partners(square, coming).forEach(partner -> inherit(partner, cell));
            cell.change(() -> {
                cell.setAim(Aim.RELEASED);
                // The far field of an unloaded layer goes with its content, or an empty cell would lack its proxy until
                // the next pass.
                if (!cell.isFrozen() && cell.proxy() != null) {
                    cell.proxy().setInReach(false);
                }
            });
        }
        // A swap that undoes an earlier one finds its incoming layer still shown.
        for (Exchange exchange : bySquare.values()) {
            exchange.shown.stream()
                    .filter(cell -> coming.contains(cell.layer().name))
                    .toList()
                    .forEach(cell -> {
                        exchange.shown.remove(cell);
                        cell.setFrozen(false);
                    });
        }
        exchanges.removeIf(exchange -> exchange.shown.isEmpty());
        // A hook may swap in the middle of a step, whose work would go on to show the incoming cells.
        mask();
        manifest.setAimsStale(true);
    }

    @Override
    public long pending() {
        return exchanges.size();
    }

    @Override
    public boolean hasWork() {
        return anyReady;
    }

    @Override
    public void run(Step step) {
        anyReady = false;
        if (!exchanges.isEmpty()) {
            mask();
            advance(step.budget);
        }
    }

    /** Runs after a step's work, which may have made exchanges ready. */
    public void findReady(Budget budget) {
        anyReady = anyReady
                || (!exchanges.isEmpty() && exchanges.stream().anyMatch(exchange -> isReady(exchange, budget)));
    }

    /** Masks the incoming cells. This runs in every step, since a cell may have been made since the last. */
    private void mask() {
        for (Exchange exchange : exchanges) {
            for (Cell cell : partners(exchange.square, exchange.coming)) {
                if (!cell.isMasked()) {
                    cell.setMasked(true);
                }
            }
        }
    }

    /** Makes the exchanges that are ready. Each is made whole, so the last may exceed the budget. */
    private void advance(Budget budget) {
        for (Exchange exchange : List.copyOf(exchanges)) {
            // A hook may have swapped again.
            if (exchanges.contains(exchange) && isReady(exchange, budget)) {
                if (budget.fits(size(exchange)) && budget.isOpen()) {
                    budget.spend(size(exchange));
                    exchange(exchange);
                } else {
                    anyReady = true;
                }
            }
        }
    }

    private void check(String from, String to) {
        for (String name : List.of(from, to)) {
            if (!manifest.layerNames().contains(name)) {
                throw InputException.unknown("layer", name, manifest.layerNames());
            }
        }
        Rulebook rules = configuration.rules();
        if (rules.lineage(from).contains(to) || rules.lineage(to).contains(from)) {
            throw new InputException("a layer cannot change places with itself, or with one that it is under");
        }
        for (String name :
                Stream.concat(family(from).stream(), family(to).stream()).toList()) {
            if (manifest.layer(name).hasLevels()) {
                throw new InputException("layers change places cell by cell, but the layer " + Values.describe(name)
                        + " has levels of proxies that span many: derive it with levels = 1");
            }
        }
        if (!haveLikeCells(from, to)) {
            throw new InputException("layers change places cell by cell, so both need the same level and cellHeight");
        }
    }

    /** A layer, and the layers under it whose cells have its size and height. */
    private Set<String> family(String top) {
        return manifest.layerNames().stream()
                .filter(name -> configuration.rules().lineage(name).contains(top) && haveLikeCells(name, top))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private boolean haveLikeCells(String one, String other) {
        Lattice first = manifest.layer(one).lattice();
        Lattice second = manifest.layer(other).lattice();
        return first.size() == second.size() && first.height() == second.height();
    }

    private List<Cell> cellsOf(Set<String> layers) {
        return layers.stream()
                .flatMap(name -> manifest.layers(name).stream())
                .flatMap(layer -> layer.grid().unpacked().stream())
                .filter(cell -> cell.isWanted() || cell.standing().count() > 0 || cell.showsProxy())
                .sorted(Comparator.comparingDouble(
                                (Cell cell) -> manifest.outlooks.latest().distanceTo(cell))
                        .thenComparing(Cell::key))
                .toList();
    }

    private Stream<Layer> storeys(Lattice.Index square, Set<String> layers) {
        return layers.stream()
                .flatMap(name -> manifest.layers(name).stream())
                .filter(layer -> layer.storey == square.storey());
    }

    private List<Cell> partners(Lattice.Index square, Set<String> layers) {
        return storeys(square, layers)
                .map(layer -> layer.grid().get(square.key()))
                .filter(Objects::nonNull)
                .toList();
    }

    private static void inherit(Cell partner, Cell old) {
        partner.change(() -> {
            partner.setAim(partner.aim().atLeast(old.aim()));
            if (partner.proxy() != null && partner.proxy().exists() && old.isFrozen() && old.isProxyInReach()) {
                partner.proxy().setInReach(true);
            }
        });
    }

    private Exchange begin(Lattice.Index square, Set<String> coming) {
        Exchange exchange = new Exchange(square, coming);
        exchanges.add(exchange);
        return exchange;
    }

    private boolean isReady(Exchange exchange, Budget budget) {
        CellKey key = exchange.square.key();
        if (exchange.shown.stream().allMatch(Cell::isGone)) {
            return true;
        }
        if (storeys(exchange.square, exchange.coming).anyMatch(layer -> layer.isContentComing(key))) {
            return false;
        }
        return partners(exchange.square, exchange.coming).stream().allMatch(cell -> isReady(cell, budget));
    }

    private boolean isReady(Cell cell, Budget budget) {
        if (cell.aim() == Aim.ACTIVE) {
            return cell.isWhole();
        }
        return !cell.wantsProxy() || cell.showsProxy() || proxyLoader.canShow(cell, budget);
    }

    private long size(Exchange exchange) {
        return Stream.concat(exchange.shown.stream(), partners(exchange.square, exchange.coming).stream())
                .mapToLong(cell -> cell.standing().count() > 0 ? cell.entities() : cell.proxyRecords())
                .sum();
    }

    private void exchange(Exchange exchange) {
        exchanges.remove(exchange);
        List<Cell> coming = partners(exchange.square, exchange.coming);
        List<Cell> going =
                exchange.shown.stream().filter(cell -> !cell.isGone()).toList();
        going.forEach(cell -> cell.setFrozen(false));
        // The game may have switched the old layer on again since the swap began.
        going.stream()
                .filter(cell -> cell.aim() != Aim.ACTIVE && !cell.lacksProxy())
                .forEach(cell -> setActive(cell, false));
        coming.stream().filter(cell -> cell.aim() == Aim.ACTIVE).forEach(cell -> setActive(cell, true));

        unmask(exchange);
        // Hooks run from here on, and may change anything.
        going.stream().filter(cell -> !cell.wantsProxy()).forEach(proxyLoader::hide);
        for (Cell cell : coming) {
            if (!cell.isGone() && cell.lacksProxy() && cell.proxySlot().read() != null) {
                proxyLoader.advance(cell, Budget.unlimited());
            }
        }
        world.hooks.catchUp();
    }

    /** A parked group is never deactivated, while it holds a source or is needed. */
    private void setActive(Cell cell, boolean active) {
        cell.change(() -> {
            cell.standing().built().stream()
                    .filter(group -> active || !group.isParked() || !Releaser.mustPark(group))
                    .forEach(group -> ledger.setActive(group, active));
            ledger.rows.setAllActive(cell, active);
        });
    }

    private void unmask(Exchange exchange) {
        for (Cell cell : partners(exchange.square, exchange.coming)) {
            cell.setMasked(false);
        }
    }
}
