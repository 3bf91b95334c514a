package dev.vicinity.player.level;

import org.jspecify.annotations.Nullable;

/** The level that is running. Under {@code --watch} another takes its place whenever one of its files is saved. */
public final class Session implements AutoCloseable {
    private static final double SECONDS_AN_ERROR_SHOWS = 15;

    private final Launch launch;
    private final @Nullable Reloader reloader;
    private Playthrough play;
    private volatile String lastError = "";
    private volatile double lastErrorTime;

    public Session(Launch launch, boolean watch) throws InterruptedException {
        this.launch = launch;
        this.reloader = watch ? new Reloader(launch) : null;
        this.play = reloader == null ? launch.start() : reloader.first();
    }

    /** Of a packed game. Each error of a callback is its {@link #problem} for a while, with the advice after it. */
    public Session(Launch launch, Playthrough play, String advice) {
        this.launch = launch;
        this.reloader = null;
        this.play = play;
        play.world.onError((message, cause) -> {
            lastErrorTime = play.world.time();
            lastError = message.lines().findFirst().orElse("") + advice;
        });
    }

    /** The calling thread holds its world from now on. */
    public Playthrough play() {
        play.world.takeOver();
        return play;
    }

    /** Call it between frames. Returns whether another level has taken over. */
    public boolean takeReload() {
        Playthrough next = reloader == null ? null : reloader.take(play);
        if (next == null) {
            return false;
        }
        play.close();
        play = next;
        launch.console().say("info: ran " + launch.script().getFileName() + " again");
        return true;
    }

    /** The panel may have written the tuning file, with numbers that are in force already. */
    public void noteTuningSaved() {
        if (reloader != null) {
            reloader.noteOwnWrite(play.tuningFile);
        }
    }

    /** Under {@code --watch}, the error that the last save or a callback since has raised; or else empty. */
    public String problem() {
        return reloader != null
                ? reloader.problem()
                : play.world.time() - lastErrorTime < SECONDS_AN_ERROR_SHOWS ? lastError : "";
    }

    @Override
    public void close() {
        if (reloader != null) {
            reloader.close();
        }
        play.close();
    }
}
