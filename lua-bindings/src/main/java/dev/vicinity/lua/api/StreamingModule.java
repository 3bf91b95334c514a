package dev.vicinity.lua.api;

import dev.vicinity.Entity;
import dev.vicinity.Streaming;
import dev.vicinity.info.CellEvent;
import dev.vicinity.info.Config;
import dev.vicinity.lua.binding.Call;
import dev.vicinity.lua.binding.Callback;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.EntityHandle;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.binding.SourceHandle;
import dev.vicinity.lua.binding.Vectors;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Settings;
import dev.vicinity.patch.Restored;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code @builtin::systems.spatialStreaming.spatialStreaming}. */
final class StreamingModule {
    private final Context context;
    private final Records records;
    private final Streaming streaming;

    StreamingModule(Context context) {
        this.context = context;
        this.records = new Records(context.world.entities());
        this.streaming = context.world.streaming();
    }

    LuaTable table() {
        return new Functions("streaming")
                .query("configure", 1, this::configure)
                .query("config", 0, call -> Reading.of(context, streaming.config()))
                .query(
                        "capture",
                        2,
                        call -> lua(streaming.capture(
                                call.get("entities", Read::entities), CaptureOptions.read(call.raw()))))
                .query(
                        "add",
                        2,
                        call -> lua(streaming.add(
                                call.get("records", records::array), StreamingOptions.filing(call.raw()))))
                .action("edit", 2, this::edit)
                .query("detach", 1, call -> lua(streaming.detach(call.get("entities", Read::entities))))
                .query("remove", 1, call -> lua(streaming.remove(call.get("id", Read::id))))
                .action("clear", 1, this::clear)
                .action(
                        "setLayer",
                        2,
                        call -> streaming.setLayer(
                                call.get("name", Read::text),
                                StreamingOptions.layerSettings(Reading.asOptions(context, call.raw()))))
                .action(
                        "swapLayers",
                        2,
                        call -> streaming.swapLayers(call.get("from", Read::text), call.get("to", Read::text)))
                .action("generate", 3, call -> Generators.generate(context, call))
                .action("scatter", 2, call -> Generators.scatter(context, call))
                .query("addSourceProvider", 1, call -> SourceHandle.addProvider(context, call))
                .query("layers", 0, call -> Reading.ofEach(context, streaming.layers()))
                .query("addSource", 1, call -> SourceHandle.add(context, Reading.asOptions(context, call.raw())))
                .query("sources", 0, call -> Reading.ofEach(context, streaming.sources()))
                .query("deriveProxies", 1, call -> lua(streaming.deriveProxies(StreamingOptions.proxy(call.raw()))))
                .action(
                        "setProxy",
                        3,
                        call -> streaming.setProxy(
                                call.get("key", Read::text),
                                call.optional("records", records::array, List.of()),
                                StreamingOptions.layer(call.raw())))
                .query("proxies", 0, call -> lua(streaming.proxies()))
                .query(
                        "cells",
                        1,
                        call -> lua(streaming.cells(StreamingOptions.cellQuery(
                                call.raw(), streaming.config().loadRadius()))))
                .query(
                        "cellAt",
                        2,
                        call -> lua(streaming.cellAt(
                                call.get("position", Vectors::position),
                                call.optional("layer", Read::text, Filing.DEFAULT_LAYER))))
                .query("locate", 1, call -> lua(streaming.locate(call.get("id", Read::id))))
                .query(
                        "bake",
                        2,
                        call -> lua(streaming.bake(
                                call.get("path", context::writablePath), StreamingOptions.bake(call.raw(), context))))
                .action("open", 1, call -> streaming.open(call.get("path", context::worldPath)))
                .action("close", 0, call -> streaming.close())
                .query("contentHash", 0, call -> lua(streaming.contentHash()))
                .action(
                        "save",
                        2,
                        call -> streaming.save(
                                call.get("path", context::writablePath), StreamingOptions.save(call.raw())))
                .query("restore", 1, this::restore)
                .query("inspect", 1, call -> lua(streaming.inspect(call.get("path", context::lastingPath))))
                .action("step", 0, call -> streaming.step())
                .action("flush", 0, call -> streaming.flush())
                .query(
                        "isReady",
                        2,
                        call -> lua(streaming.isReady(
                                call.get("position", Vectors::position),
                                call.optional(
                                        "radius",
                                        Read::number,
                                        streaming.config().loadRadius()))))
                .query("explain", 2, this::explain)
                .query("diagnose", 0, call -> lua(streaming.diagnose()))
                .action("applyTuning", 1, this::applyTuning)
                .query("on", 2, this::on)
                .query("stats", 0, call -> lua(streaming.stats()))
                .table();
    }

    private LuaValue configure(Call call) {
        LuaValue given = call.raw();
        Settings settings = StreamingOptions.settings(given, context);
        Config copied = Reading.configOf(given);
        return Reading.of(
                context, copied == null ? streaming.configure(settings) : streaming.configure(settings, copied));
    }

    private void edit(Call call) {
        Entity entity = context.world.entities().byId(call.get("entity", Read::id));
        LuaValue change = call.get("fn", Read::function);
        streaming.edit(entity, usable -> context.sandbox.callInline(change, lua(usable)));
    }

    private Varargs restore(Call call) {
        Restored restored = streaming.restoreWithReport(call.get("path", context::lastingPath));
        LuaValue data = lua(restored.data());
        return restored.report() == null ? data : LuaValue.varargsOf(data, lua(restored.report()));
    }

    private void clear(Call call) {
        String layer = StreamingOptions.layer(call.raw());
        if (layer == null) {
            streaming.clear();
        } else {
            streaming.clear(layer);
        }
    }

    private LuaValue explain(Call call) {
        LuaValue subject = call.raw();
        String layer = StreamingOptions.layer(call.raw());
        if (subject instanceof LuaString) {
            return lua(streaming.explain(Read.text(subject), layer));
        }
        if (!subject.isnumber() && !(subject instanceof EntityHandle)) {
            throw Read.expected("a cell key, an entity or an id", subject);
        }
        return lua(streaming.explain(Read.id(subject)));
    }

    private void applyTuning(Call call) {
        LuaValue given = call.raw();
        if (given instanceof LuaString) {
            streaming.applyTuning(Read.named("path", given, context::readablePath));
        } else {
            streaming.applyTuning(Tunings.read(given));
        }
    }

    private LuaValue on(Call call) {
        LuaValue name = call.raw();
        Function<Callback, Runnable> ofAModule =
                name.type() == LuaValue.TSTRING ? context.streamingEvent(Read.text(name)) : null;
        if (ofAModule != null) {
            return Callback.canceller(ofAModule.apply(call.get("fn", function -> new Callback(context, function))));
        }
        CellEvent.Kind kind = Read.oneOf("event", CellEvent.Kind.class).apply(name);
        Callback callback = call.get("fn", function -> new Callback(context, function));
        return Callback.canceller(streaming.on(kind, event -> callback.call(lua(event))));
    }

    private LuaValue lua(@Nullable Object value) {
        return context.toLua(value);
    }
}
