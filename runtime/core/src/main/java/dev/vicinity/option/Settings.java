package dev.vicinity.option;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Changes to the world's settings. */
public final class Settings {
    private @Nullable Double cellSize;
    private Radii radii = Radii.NONE;
    private @Nullable Double unloadFactor;
    private @Nullable Long budget;
    private @Nullable Double budgetMs;
    private @Nullable Double proxyRadius;
    private @Nullable Double proxyUnloadRadius;
    private @Nullable Store store;
    private @Nullable Path directory;

    public Settings() {}

    /** Metres along a cell's side. Small cells follow the radius closely; large ones mean fewer reads and draws. */
    public Settings cellSize(double metres) {
        cellSize = Limits.positive(metres, "cellSize");
        return this;
    }

    /** For sources that name no radius. At 0 a source holds only the cells that it touches. */
    public Settings loadRadius(double metres) {
        radii = radii.overlaidWith(new Radii(metres, null));
        return this;
    }

    /** For sources that name no radius. 0 makes it follow the load radius again. */
    public Settings unloadRadius(double metres) {
        radii = radii.overlaidWith(new Radii(null, metres));
        return this;
    }

    /** An unload radius that was never named is this times the load radius beside it. At least 1. */
    public Settings unloadFactor(double factor) {
        if (Limits.finite(factor, "unloadFactor") < 1) {
            throw InputException.expected("a number of 1 or more", factor).in("unloadFactor");
        }
        unloadFactor = factor;
        return this;
    }

    /** Entities raised plus entities released in one step. More fills the view sooner and makes a step longer. */
    public Settings budget(long entities) {
        budget = Limits.count((double) entities, "budget");
        return this;
    }

    /** How long a step of the frame loop may take. 0 is no limit. */
    public Settings budgetMs(double milliseconds) {
        budgetMs = Limits.notNegative(milliseconds, "budgetMs");
        return this;
    }

    /** Pins how far proxies stand. 0 hands back this pin and that of {@link #proxyUnloadRadius(double)}. */
    public Settings proxyRadius(double metres) {
        proxyRadius = Limits.notNegative(metres, "proxyRadius");
        return this;
    }

    /** Pins the distance past which a proxy is taken down. 0 hands the pin back. */
    public Settings proxyUnloadRadius(double metres) {
        proxyUnloadRadius = Limits.notNegative(metres, "proxyUnloadRadius");
        return this;
    }

    /** The store of calls that name none. */
    public Settings store(Store store) {
        this.store = requireNonNull(store, "store");
        return this;
    }

    /** The folder in which {@link Store#VFS} keeps its working file. It is created if need be. */
    public Settings directory(Path directory) {
        this.directory = requireNonNull(directory, "directory");
        return this;
    }

    public @Nullable Double cellSize() {
        return cellSize;
    }

    public Radii radii() {
        return radii;
    }

    public @Nullable Double unloadFactor() {
        return unloadFactor;
    }

    public @Nullable Long budget() {
        return budget;
    }

    public @Nullable Double budgetMs() {
        return budgetMs;
    }

    public @Nullable Double proxyRadius() {
        return proxyRadius;
    }

    public @Nullable Double proxyUnloadRadius() {
        return proxyUnloadRadius;
    }

    public @Nullable Store store() {
        return store;
    }

    public @Nullable Path directory() {
        return directory;
    }
}
