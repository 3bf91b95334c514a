package dev.vicinity.internal.upload;

import com.jme3.renderer.RenderContext;
import com.jme3.renderer.Renderer;
import com.jme3.renderer.opengl.GL;
import com.jme3.renderer.opengl.GLExt;
import com.jme3.renderer.opengl.GLFbo;
import com.jme3.renderer.opengl.GLImageFormat;
import com.jme3.renderer.opengl.GLRenderer;
import com.jme3.renderer.opengl.TextureUtil;
import com.jme3.scene.VertexBuffer;
import com.jme3.texture.Image;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import com.jme3.util.NativeObject;
import com.jme3.util.NativeObjectManager;
import dev.vicinity.internal.callback.Log;
import java.lang.reflect.Field;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The OpenGL behind jME's renderer, which has no public call that sends part of a buffer or of a mipmap. It keeps the
 * renderer's own books true: what is bound, and what it must delete.
 */
final class OpenGl {
    final GLRenderer renderer;
    final GL gl;
    final GLExt ext;
    final GLFbo fbo;
    final RenderContext context;

    private final TextureUtil textures;
    private final NativeObjectManager objects;
    private final IntBuffer scratch = BufferUtils.createIntBuffer(16);

    private OpenGl(GLRenderer renderer) throws ReflectiveOperationException {
        this.renderer = renderer;
        gl = field("gl", GL.class);
        ext = field("glext", GLExt.class);
        fbo = field("glfbo", GLFbo.class);
        context = field("context", RenderContext.class);
        textures = field("texUtil", TextureUtil.class);
        objects = field("objManager", NativeObjectManager.class);
    }

    /** Null for another renderer, or for a version of jME whose fields differ. */
    static @Nullable OpenGl of(Renderer renderer) {
        try {
            return renderer instanceof GLRenderer own ? new OpenGl(own) : null;
        } catch (ReflectiveOperationException | RuntimeException e) {
            Log.warn("meshes and textures are sent whole, since this jME's renderer is not known: " + e);
            return null;
        }
    }

    /** Binds a buffer, which gets its number if it has none. Returns the target. */
    int bind(VertexBuffer buffer) {
        if (buffer.getId() < 0) {
            gl.glGenBuffers(numbers(1));
            register(buffer);
        }
        if (buffer.getBufferType() == VertexBuffer.Type.Index) {
            gl.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, buffer.getId());
            context.boundElementArrayVBO = buffer.getId();
            return GL.GL_ELEMENT_ARRAY_BUFFER;
        }
        gl.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer.getId());
        context.boundArrayVBO = buffer.getId();
        return GL.GL_ARRAY_BUFFER;
    }

    /** Binds an image to the active unit. It gets its number if it has none. */
    void bind(Image image, int target) {
        if (image.getId() < 0) {
            gl.glGenTextures(numbers(1));
            register(image);
            renderer.getStatistics().onNewTexture();
        }
        gl.glBindTexture(target, image.getId());
        context.boundTextures[context.boundTextureUnit] = null;
    }

    /** How the channels of an image are named to OpenGL, which its colour space does not change. */
    GLImageFormat formatOf(Image image) {
        return textures.getImageFormatWithError(image.getFormat(), false);
    }

    /** The internal format that the renderer gives an image. */
    int internalFormatOf(Image image) {
        boolean srgb = image.getColorSpace() == ColorSpace.sRGB && renderer.isLinearizeSrgbImages();
        return textures.getImageFormatWithError(image.getFormat(), srgb).internalFormat;
    }

    /** The one scratch buffer, cut to a length. */
    IntBuffer numbers(int count) {
        return scratch.clear().limit(count);
    }

    /** Up to four numbers of OpenGL's state. */
    int[] integers(int name) {
        gl.glGetInteger(name, scratch.clear());
        int[] values = new int[4];
        scratch.get(0, values);
        return values;
    }

    private void register(NativeObject object) {
        object.setId(scratch.get(0));
        objects.registerObject(object);
    }

    private <T> T field(String fieldName, Class<T> type) throws ReflectiveOperationException {
        Field field = GLRenderer.class.getDeclaredField(fieldName);
        field.setAccessible(true);
        return type.cast(field.get(renderer));
    }
}
