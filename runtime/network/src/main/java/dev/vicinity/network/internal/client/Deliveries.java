package dev.vicinity.network.internal.client;

import dev.vicinity.network.internal.mirror.Mirror;
import dev.vicinity.record.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Holds back a client's handlers until the changes that came before them have been made. Messages also wait for {@code onReady}. */
final class Deliveries {
    private record Due(long batch, Runnable handler) {}

    private final Mirror mirror;
    private final Client.Game game;
    private final Deque<Due> due = new ArrayDeque<>();
    private final List<Runnable> early = new ArrayList<>();
    private boolean isReady;

    Deliveries(Mirror mirror, Client.Game game) {
        this.mirror = mirror;
        this.game = game;
    }

    boolean isReady() {
        return isReady;
    }

    void message(String name, Table content) {
        Runnable handler = () -> game.hear(name, content);
        if (isReady) {
            add(handler);
        } else {
            early.add(handler);
        }
    }

    void ready() {
        isReady = true;
        add(game::ready);
        addEarly();
    }

    void lost(String reason) {
        isReady = false;
        addEarly();
        add(() -> game.lost(reason));
    }

    boolean anyDue() {
        return !due.isEmpty();
    }

    void run() {
        while (!due.isEmpty() && mirror.hasApplied(due.getFirst().batch)) {
            due.remove().handler.run();
        }
    }

    private void addEarly() {
        early.forEach(this::add);
        early.clear();
    }

    private void add(Runnable handler) {
        due.add(new Due(mirror.batch(), handler));
    }
}
