package dev.vicinity.internal.presenting;

import com.jme3.asset.AssetManager;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.presenter.Preparation;

/** Vicinity's own presenters get their art through its lease, so that it is counted, shared and freed. */
public record LeasedPreparation(Assets art, Lease lease) implements Preparation {
    @Override
    public AssetManager assets() {
        lease.beforeSlowWork();
        return art.manager();
    }
}
