package dev.vicinity.network.internal.client;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.network.internal.mirror.StaleCells;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToServer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Works out which cells and how much of the world around its sources a client asks its servers for. */
final class Views {
    /** An area reaches at most so many cells from its source. */
    private static final int NEAR_CELLS = 500;

    private static final int FAR_CELLS = 100;
    private static final int VIEWS_REMEMBERED = 256;

    /** A source is told again when it has moved so many metres. */
    private static final double EYE_STEP = 2;

    private static final double SECONDS_BETWEEN_VIEWS = 0.05;

    /** A cell that was asked for stays in view for so many seconds, and then for as long as it is in use. */
    private static final double ASKED_SECONDS = 10;

    private static final double SECONDS_BETWEEN_REVIEWS = 1;

    private final SharedContent content;
    private final Predicate<String> travels;

    /** The latest last. */
    private final Deque<ToServer.View> history = new ArrayDeque<>(List.of(ToServer.View.NONE));

    /** The cells that are needed though no source reaches them, with when they were last asked for. */
    private final Map<CellAddress, Double> asked = new LinkedHashMap<>();

    private List<ToServer.Area> reached = List.of();
    private List<ToServer.Eye> eyes = List.of();
    private boolean anyNewlyAsked;
    private double madeAt = Double.NEGATIVE_INFINITY;
    private double reviewedAt;
    private double pause;

    Views(SharedContent content, Predicate<String> travels) {
        this.content = content;
        this.travels = travels;
    }

    ToServer.View latest() {
        return history.getLast();
    }

    List<ToServer.Eye> eyes() {
        return eyes;
    }

    /** Whether a cell has been near in one view and in all since, so that each change to it has been sent. */
    boolean isNearSince(long view, CellAddress cell) {
        for (Iterator<ToServer.View> each = history.descendingIterator(); each.hasNext(); ) {
            ToServer.View next = each.next();
            if (!next.isNear(cell) || next.number() == view) {
                return next.isNear(cell);
            }
        }
        return false;
    }

    void ask(CellAddress cell, double now) {
        if (!latest().isNear(cell) || asked.containsKey(cell)) {
            anyNewlyAsked |= asked.put(cell, now) == null;
        }
    }

    /** Returns whether there is a new view. */
    boolean update(@Nullable LiveEntity avatar, double now) {
        if (now - madeAt < pause && now >= madeAt) {
            return false;
        }
        madeAt = now;
        pause = SECONDS_BETWEEN_VIEWS;
        updateEyes(avatar);
        List<ToServer.Area> near = new ArrayList<>();
        List<ToServer.Area> far = new ArrayList<>();
        content.manifest().layerNames().stream().filter(travels).forEach(layer -> addAreas(layer, near, far));
        boolean isDue = anyNewlyAsked || now - reviewedAt > SECONDS_BETWEEN_REVIEWS;
        if (near.equals(reached) && far.equals(latest().far()) && !isDue && latest().number() > 0) {
            return false;
        }
        reached = List.copyOf(near);
        reviewedAt = now;
        anyNewlyAsked = false;
        addOthers(near, Protocol.AREAS - far.size(), now);
        if (near.equals(latest().near()) && far.equals(latest().far()) && latest().number() > 0) {
            return false;
        }
        history.add(fitted(latest().number() + 1, near, far));
        // Views take at most a quarter of what a client may send.
        pause = Math.max(pause, 4.0 * Codec.encode(latest()).length / Protocol.BYTES_A_SECOND);
        if (history.size() > VIEWS_REMEMBERED) {
            history.removeFirst();
        }
        return true;
    }

    /** Layers with very long names could make a view too large for a packet. The last areas are then left out. */
    private static ToServer.View fitted(long number, List<ToServer.Area> near, List<ToServer.Area> far) {
        ToServer.View view = new ToServer.View(number, near, far);
        return Codec.encode(view).length <= Protocol.CLIENT_PACKET_BYTES
                ? view
                : fitted(number, far.isEmpty() ? near.subList(0, near.size() * 3 / 4) : near, List.of());
    }

    private void addAreas(String name, List<ToServer.Area> near, List<ToServer.Area> far) {
        Manifest manifest = content.manifest();
        Lattice lattice = manifest.lattice(name);
        double overhang = manifest.layers(name).stream()
                .mapToDouble(Layer::overhang)
                .max()
                .orElse(0);
        boolean hasProxies =
                manifest.layers(name).stream().anyMatch(layer -> layer.proxies() > 0 || layer.derivation() != null);
        for (Claim claim : manifest.outlooks.latest().demand(name).claims()) {
            Reach reach = claim.reach();
            if (claim.isEverywhere()) {
                add(near, name, Squares.ALL);
                continue;
            }
            add(
                    near,
                    name,
                    Squares.around(
                            lattice,
                            reach.x(),
                            reach.z(),
                            Math.min(reach.extent(false) + overhang, NEAR_CELLS * lattice.size())));
            if (hasProxies && reach.extent(true) > reach.extent(false)) {
                add(
                        far,
                        name,
                        Squares.around(
                                lattice,
                                reach.x(),
                                reach.z(),
                                Math.min(reach.extent(true), FAR_CELLS * lattice.size())));
            }
        }
    }

    private static void add(List<ToServer.Area> areas, String layer, Squares squares) {
        ToServer.Area area = new ToServer.Area(layer, squares);
        if (areas.size() < Protocol.AREAS / 3 && !areas.contains(area)) {
            areas.add(area);
        }
    }

    /** Adds the cells that were asked for, and those that still stand where no source reaches. */
    private void addOthers(List<ToServer.Area> near, int most, double now) {
        ToServer.View ofSources = new ToServer.View(0, reached, List.of());
        asked.entrySet().removeIf(each -> ofSources.isNear(each.getKey()) || now - each.getValue() > ASKED_SECONDS);
        Set<CellAddress> others = new LinkedHashSet<>(asked.keySet());
        for (ToServer.Area area : latest().near()) {
            if (!reached.contains(area)) {
                others.addAll(content.overlays()
                        .cells(
                                layer -> layer.equals(area.layer()) ? area.squares() : Squares.NONE,
                                cell -> StaleCells.isInUse(cell) && !ofSources.isNear(CellAddress.of(cell))));
            }
        }
        others.stream()
                .map(cell -> new ToServer.Area(cell.layer(), Squares.of(cell.key())))
                .distinct()
                .limit(Math.max(0, most - near.size()))
                .forEach(near::add);
    }

    private void updateEyes(@Nullable LiveEntity avatar) {
        List<ToServer.Eye> now = content.sources().polled().stream()
                .filter(source -> source.isEnabled() && !source.traits().excludes())
                .map(source -> eye(source, avatar))
                .sorted(Comparator.comparing(eye -> !eye.isOnAvatar()))
                .limit(Protocol.EYES)
                .toList();
        if (now.size() != eyes.size()
                || IntStream.range(0, now.size()).anyMatch(i -> differ(now.get(i), eyes.get(i)))) {
            eyes = now;
        }
    }

    private ToServer.Eye eye(LiveSource source, @Nullable LiveEntity avatar) {
        Vector3d at = source.position();
        Band band = content.configuration().world().content(source.radii());
        boolean isOnAvatar = source.entity != null
                && source.entity.anyAbove(above -> above == avatar)
                && avatar != null
                && avatar.worldTransform().position().distance(at) <= band.outer() - band.inner();
        return new ToServer.Eye(at.x, at.y, at.z, band.inner(), band.outer(), isOnAvatar);
    }

    private static boolean differ(ToServer.Eye one, ToServer.Eye other) {
        return one.load() != other.load()
                || one.unload() != other.unload()
                || one.isOnAvatar() != other.isOnAvatar()
                || Vector3d.distance(one.x(), one.y(), one.z(), other.x(), other.y(), other.z()) > EYE_STEP;
    }
}
