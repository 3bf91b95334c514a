package dev.vicinity.network.internal.client;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.network.internal.mirror.Mirror;
import dev.vicinity.network.internal.mirror.OwnAvatar;
import dev.vicinity.network.internal.wire.Protocol;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Keeps a client's cells from landing until their server has said what they hold. */
final class Gate implements Authority {
    private final SharedContent content;
    private final Mirror mirror;
    private final ShardCopies copies;
    private final Views views;
    private final OwnAvatar avatar;
    private final Predicate<String> travels;
    private final DoubleSupplier clock;
    private final Supplier<String> whyNoServer;
    private final Consumer<String> beforeReset;

    Gate(
            SharedContent content,
            Mirror mirror,
            ShardCopies copies,
            Views views,
            OwnAvatar avatar,
            Predicate<String> travels,
            DoubleSupplier clock,
            Supplier<String> whyNoServer,
            Consumer<String> beforeReset) {
        this.content = content;
        this.mirror = mirror;
        this.copies = copies;
        this.views = views;
        this.avatar = avatar;
        this.travels = travels;
        this.clock = clock;
        this.whyNoServer = whyNoServer;
        this.beforeReset = beforeReset;
    }

    @Override
    public Access access(String layer, Place place) {
        if (!travels.test(layer)) {
            return Access.OPEN;
        }
        CellAddress address = CellAddress.of(layer, place);
        Cell cell = place instanceof Cell given ? given : content.overlays().find(address);
        boolean isOpen = (cell != null && cell.isWanted())
                || (views.isNearSince(copies.syncedView(address), address) && !mirror.cells.isOutOfDate(address, cell));
        return isOpen ? Access.OPEN : Access.AWAITED;
    }

    @Override
    public void ask(String layer, Place place) {
        views.ask(CellAddress.of(layer, place), clock.getAsDouble());
        mirror.cells.hurry(CellAddress.of(layer, place));
    }

    @Override
    public String whyClosed(String layer, Place place) {
        String trouble = whyNoServer.get();
        return !trouble.isEmpty()
                ? trouble
                : views.latest().isNear(CellAddress.of(layer, place))
                        ? "its server has yet to say what has changed there"
                        : "no source is near enough for its server to say what is there";
    }

    @Override
    public boolean sendsContent() {
        return true;
    }

    @Override
    public String whyNoServer() {
        return whyNoServer.get();
    }

    @Override
    public boolean runsStoredGroups(String layer, Place place) {
        return !travels.test(layer);
    }

    @Override
    public void beforeReset(String call) {
        beforeReset.accept(call);
    }

    @Override
    public void beforeClear(String layer) {
        if (travels.test(layer)) {
            beforeReset("clear");
        }
    }

    @Override
    public boolean isMovedElsewhere(LiveEntity entity) {
        if (entity.id < Protocol.FIRST_SERVER_ID || entity.anyAbove(above -> above.id == avatar.id())) {
            return false;
        }
        return !(entity.owner instanceof Group group)
                || travels.test(group.cell().layer().name);
    }
}
