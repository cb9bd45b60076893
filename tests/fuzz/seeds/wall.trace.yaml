version: 1.4.0
views:
  main:
    - $: rect
      x: ${{ $.cx - 0.5 }}
      y: ${{ $.cy - 0.5 }}
      width: 1
      height: 1
      fill: ${{ color[$.type] }}
pivot:
  x: ${{ $.cx }}
  y: ${{ $.cy }}
  scale: 0.3
events:
  - {type: source, id: 7, x: 0, "y": 1, cx: 0.5, cy: 1.5}
  - {type: destination, id: 17, x: 4, "y": 2, cx: 4.5, cy: 2.5}
  - {type: generating, id: 7, x: 0, "y": 1, cx: 0.5, cy: 1.5, pId: null, g: 0, h: 4.414214, f: 4.414214}
  - {type: expanding, id: 7, x: 0, "y": 1, cx: 0.5, cy: 1.5, pId: null, g: 0, h: 4.414214, f: 4.414214}
  - {type: generating, id: 8, x: 1, "y": 1, cx: 1.5, cy: 1.5, pId: 7, g: 1, h: 3.414214, f: 4.414214}
  - {type: generating, id: 13, x: 0, "y": 2, cx: 0.5, cy: 2.5, pId: 7, g: 1, h: 4, f: 5}
  - {type: generating, id: 1, x: 0, "y": 0, cx: 0.5, cy: 0.5, pId: 7, g: 1, h: 4.828427, f: 5.828427}
  - {type: generating, id: 14, x: 1, "y": 2, cx: 1.5, cy: 2.5, pId: 7, g: 1.414214, h: 3, f: 4.414214}
  - {type: generating, id: 2, x: 1, "y": 0, cx: 1.5, cy: 0.5, pId: 7, g: 1.414214, h: 3.828427, f: 5.242641}
  - {type: closing, id: 7, x: 0, "y": 1, cx: 0.5, cy: 1.5, pId: null, g: 0, h: 4.414214, f: 4.414214, rejected: []}
  - {type: expanding, id: 8, x: 1, "y": 1, cx: 1.5, cy: 1.5, pId: 7, g: 1, h: 3.414214, f: 4.414214}
  - {type: closing, id: 8, x: 1, "y": 1, cx: 1.5, cy: 1.5, pId: 7, g: 1, h: 3.414214, f: 4.414214, rejected: [{id: 14, g: 2}, {id: 7, g: 2}, {id: 2, g: 2}, {id: 13, g: 2.414214}, {id: 1, g: 2.414214}]}
  - {type: expanding, id: 14, x: 1, "y": 2, cx: 1.5, cy: 2.5, pId: 7, g: 1.414214, h: 3, f: 4.414214}
  - {type: generating, id: 20, x: 1, "y": 3, cx: 1.5, cy: 3.5, pId: 14, g: 2.414214, h: 3.414214, f: 5.828427}
  - {type: generating, id: 19, x: 0, "y": 3, cx: 0.5, cy: 3.5, pId: 14, g: 2.828427, h: 4.414214, f: 7.242641}
  - {type: closing, id: 14, x: 1, "y": 2, cx: 1.5, cy: 2.5, pId: 7, g: 1.414214, h: 3, f: 4.414214, rejected: [{id: 13, g: 2.414214}, {id: 8, g: 2.414214}, {id: 7, g: 2.828427}]}
  - {type: expanding, id: 13, x: 0, "y": 2, cx: 0.5, cy: 2.5, pId: 7, g: 1, h: 4, f: 5}
  - {type: updating, id: 19, x: 0, "y": 3, cx: 0.5, cy: 3.5, pId: 13, g: 2, h: 4.414214, f: 6.414214}
  - {type: closing, id: 13, x: 0, "y": 2, cx: 0.5, cy: 2.5, pId: 7, g: 1, h: 4, f: 5, rejected: [{id: 14, g: 2}, {id: 7, g: 2}, {id: 20, g: 2.414214}, {id: 8, g: 2.414214}]}
  - {type: expanding, id: 2, x: 1, "y": 0, cx: 1.5, cy: 0.5, pId: 7, g: 1.414214, h: 3.828427, f: 5.242641}
  - {type: generating, id: 3, x: 2, "y": 0, cx: 2.5, cy: 0.5, pId: 2, g: 2.414214, h: 2.828427, f: 5.242641}
  - {type: closing, id: 2, x: 1, "y": 0, cx: 1.5, cy: 0.5, pId: 7, g: 1.414214, h: 3.828427, f: 5.242641, rejected: [{id: 8, g: 2.414214}, {id: 1, g: 2.414214}, {id: 7, g: 2.828427}]}
  - {type: expanding, id: 3, x: 2, "y": 0, cx: 2.5, cy: 0.5, pId: 2, g: 2.414214, h: 2.828427, f: 5.242641}
  - {type: generating, id: 4, x: 3, "y": 0, cx: 3.5, cy: 0.5, pId: 3, g: 3.414214, h: 2.414214, f: 5.828427}
  - {type: closing, id: 3, x: 2, "y": 0, cx: 2.5, cy: 0.5, pId: 2, g: 2.414214, h: 2.828427, f: 5.242641, rejected: [{id: 2, g: 3.414214}]}
  - {type: expanding, id: 1, x: 0, "y": 0, cx: 0.5, cy: 0.5, pId: 7, g: 1, h: 4.828427, f: 5.828427}
  - {type: closing, id: 1, x: 0, "y": 0, cx: 0.5, cy: 0.5, pId: 7, g: 1, h: 4.828427, f: 5.828427, rejected: [{id: 2, g: 2}, {id: 7, g: 2}, {id: 8, g: 2.414214}]}
  - {type: expanding, id: 20, x: 1, "y": 3, cx: 1.5, cy: 3.5, pId: 14, g: 2.414214, h: 3.414214, f: 5.828427}
  - {type: generating, id: 21, x: 2, "y": 3, cx: 2.5, cy: 3.5, pId: 20, g: 3.414214, h: 2.414214, f: 5.828427}
  - {type: closing, id: 20, x: 1, "y": 3, cx: 1.5, cy: 3.5, pId: 14, g: 2.414214, h: 3.414214, f: 5.828427, rejected: [{id: 19, g: 3.414214}, {id: 14, g: 3.414214}, {id: 13, g: 3.828427}]}
  - {type: expanding, id: 4, x: 3, "y": 0, cx: 3.5, cy: 0.5, pId: 3, g: 3.414214, h: 2.414214, f: 5.828427}
  - {type: generating, id: 5, x: 4, "y": 0, cx: 4.5, cy: 0.5, pId: 4, g: 4.414214, h: 2, f: 6.414214}
  - {type: generating, id: 10, x: 3, "y": 1, cx: 3.5, cy: 1.5, pId: 4, g: 4.414214, h: 1.414214, f: 5.828427}
  - {type: generating, id: 11, x: 4, "y": 1, cx: 4.5, cy: 1.5, pId: 4, g: 4.828427, h: 1, f: 5.828427}
  - {type: closing, id: 4, x: 3, "y": 0, cx: 3.5, cy: 0.5, pId: 3, g: 3.414214, h: 2.414214, f: 5.828427, rejected: [{id: 3, g: 4.414214}]}
  - {type: expanding, id: 21, x: 2, "y": 3, cx: 2.5, cy: 3.5, pId: 20, g: 3.414214, h: 2.414214, f: 5.828427}
  - {type: generating, id: 22, x: 3, "y": 3, cx: 3.5, cy: 3.5, pId: 21, g: 4.414214, h: 1.414214, f: 5.828427}
  - {type: closing, id: 21, x: 2, "y": 3, cx: 2.5, cy: 3.5, pId: 20, g: 3.414214, h: 2.414214, f: 5.828427, rejected: [{id: 20, g: 4.414214}]}
  - {type: expanding, id: 10, x: 3, "y": 1, cx: 3.5, cy: 1.5, pId: 4, g: 4.414214, h: 1.414214, f: 5.828427}
  - {type: generating, id: 16, x: 3, "y": 2, cx: 3.5, cy: 2.5, pId: 10, g: 5.414214, h: 1, f: 6.414214}
  - {type: generating, id: 17, x: 4, "y": 2, cx: 4.5, cy: 2.5, pId: 10, g: 5.828427, h: 0, f: 5.828427}
  - {type: closing, id: 10, x: 3, "y": 1, cx: 3.5, cy: 1.5, pId: 4, g: 4.414214, h: 1.414214, f: 5.828427, rejected: [{id: 11, g: 5.414214}, {id: 4, g: 5.414214}, {id: 5, g: 5.828427}]}
  - {type: expanding, id: 11, x: 4, "y": 1, cx: 4.5, cy: 1.5, pId: 4, g: 4.828427, h: 1, f: 5.828427}
  - {type: generating, id: 12, x: 5, "y": 1, cx: 5.5, cy: 1.5, pId: 11, g: 5.828427, h: 1.414214, f: 7.242641}
  - {type: generating, id: 18, x: 5, "y": 2, cx: 5.5, cy: 2.5, pId: 11, g: 6.242641, h: 1, f: 7.242641}
  - {type: generating, id: 6, x: 5, "y": 0, cx: 5.5, cy: 0.5, pId: 11, g: 6.242641, h: 2.414214, f: 8.656854}
  - {type: closing, id: 11, x: 4, "y": 1, cx: 4.5, cy: 1.5, pId: 4, g: 4.828427, h: 1, f: 5.828427, rejected: [{id: 17, g: 5.828427}, {id: 10, g: 5.828427}, {id: 5, g: 5.828427}, {id: 16, g: 6.242641}, {id: 4, g: 6.242641}]}
  - {type: expanding, id: 22, x: 3, "y": 3, cx: 3.5, cy: 3.5, pId: 21, g: 4.414214, h: 1.414214, f: 5.828427}
  - {type: generating, id: 23, x: 4, "y": 3, cx: 4.5, cy: 3.5, pId: 22, g: 5.414214, h: 1, f: 6.414214}
  - {type: closing, id: 22, x: 3, "y": 3, cx: 3.5, cy: 3.5, pId: 21, g: 4.414214, h: 1.414214, f: 5.828427, rejected: [{id: 21, g: 5.414214}, {id: 16, g: 5.414214}, {id: 17, g: 5.828427}]}
  - {type: expanding, id: 17, x: 4, "y": 2, cx: 4.5, cy: 2.5, pId: 10, g: 5.828427, h: 0, f: 5.828427}
  - {type: closing, id: 17, x: 4, "y": 2, cx: 4.5, cy: 2.5, pId: 10, g: 5.828427, h: 0, f: 5.828427, rejected: []}
  - {type: end, id: 17, x: 4, "y": 2, cx: 4.5, cy: 2.5, pId: 10, g: 5.828427, h: 0, f: 5.828427}
