package dev.vicinity.builtin;

import com.jme3.asset.AssetManager;
import com.jme3.bounding.BoundingSphere;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;

/** A gradient on one triangle that covers the screen, so that no camera position or clip plane can affect it. */
final class Sky {
    private Sky() {}

    static Geometry gradient(AssetManager assets, ColorRGBA horizon, ColorRGBA zenith) {
        Mesh mesh = new Mesh();
        // The screen corners travel as UVs. With no area in the world, the sky is never hit by a ray.
        mesh.setBuffer(VertexBuffer.Type.Position, 3, new float[9]);
        mesh.setBuffer(VertexBuffer.Type.TexCoord, 2, new float[] {-1, -1, 3, -1, -1, 3});

        Material material = new Material(assets, "dev/vicinity/builtin/Sky.j3md");
        material.setColor("Horizon", horizon);
        material.setColor("Zenith", zenith);

        Geometry sky = new Geometry("sky", mesh);
        sky.setMaterial(material);
        sky.setQueueBucket(RenderQueue.Bucket.Sky);
        sky.setShadowMode(RenderQueue.ShadowMode.Off);
        sky.setCullHint(Spatial.CullHint.Never);
        // The cull hint alone would not keep its parent from being culled.
        sky.setModelBound(new BoundingSphere(Float.POSITIVE_INFINITY, Vector3f.ZERO));
        return sky;
    }
}
