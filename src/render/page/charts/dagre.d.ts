/** The package's own types import without file endings, which `NodeNext` cannot follow. This is the part that we use. */
declare module '@dagrejs/dagre' {
  class Graph {
    setGraph(label: object): this
    setNode(name: string, label: object): this
    setEdge(from: string, to: string, label?: object): this
  }
  export const graphlib: { Graph: typeof Graph; alg: { components: (graph: Graph) => string[][] } }
  export function layout(graph: Graph): void
}
