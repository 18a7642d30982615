// The command behind "Carry on from here". It is plain JavaScript, with no build step.
(() => {
  let shared; // the application's own modules, by name and version

  async function carryOn(app, { earlierNote }) {
    const { content: notebook, sessionContext: session } = app.shell.currentWidget;
    const [cells, here] = [[...notebook.widgets], notebook.activeCell];
    const { NotebookActions } = (await Object.values(shared["@jupyterlab/notebook"])[0].get())();
    const run = (chosen) => NotebookActions.runCells(notebook, chosen, session);

    if (session.hasNoKernel) await session.startKernel();
    await session.ready;
    const plan = await askKernel(session.session?.kernel, cells, here, notebook.model.metadata);
    // A kernel without the course has no plan, and the set-up cell says what to do about that.
    const above = plan?.run.map((k) => cells[k]) ?? cells.slice(0, cells.indexOf(here));
    plan?.earlier.forEach((k) => markAsEarlier(cells[k], earlierNote));
    if (!above.length || (await run(above))) return run([here]);
    const failed = above.find((cell) => cell.model.outputs?.toJSON().some((each) => each.ename));
    if (failed) await notebook.scrollToItem((notebook.activeCellIndex = cells.indexOf(failed)));
  }

  async function askKernel(kernel, cells, here, metadata) {
    const texts = cells.map(({ model }) => ({ cell_type: model.type, source: model.sharedModel.source }));
    const request = JSON.stringify([{ cells: texts, metadata }, cells.indexOf(here)]);
    const plan = `__import__("pkgutil").resolve_name("labutils.course.resume:plan")(${JSON.stringify(request)})`;
    const reply = await kernel?.requestExecute({ code: "", silent: true, user_expressions: { plan } }).done;
    return reply?.content.user_expressions?.plan?.data?.["application/json"];
  }

  // The mark is on the page only, and lasts until the cell runs.
  function markAsEarlier({ model, outputArea }, note) {
    if (!model.outputs?.length) return;
    outputArea.node.dataset.labutilsEarlier = note;
    const unmark = () => {
      delete outputArea.node.dataset.labutilsEarlier;
      model.outputs.changed.disconnect(unmark);
    };
    model.outputs.changed.connect(unmark);
  }

  const STYLE = `[data-labutils-earlier] .jp-OutputArea-output > * { opacity: 0.7 }
    [data-labutils-earlier]::before {
      content: attr(data-labutils-earlier); display: block; font-size: 85%;
      margin-left: var(--jp-cell-prompt-width); color: var(--jp-content-font-color2);
    }`;
  const plugin = {
    id: "labutils:carry-on",
    autoStart: true,
    activate(app) {
      document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
      app.commands.addCommand("labutils:carry-on", { execute: (args) => carryOn(app, args) });
    },
  };
  // This is how JupyterLab and Notebook 7 find the modules of a prebuilt extension.
  (window._JUPYTERLAB ??= {}).labutils = {
    init: (scope) => void (shared = scope),
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
