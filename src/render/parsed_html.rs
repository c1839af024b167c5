//! HTML as a browser reads it, for the media that cannot take an author's markup as it stands.

use html5ever::tendril::TendrilSink;
use html5ever::{Attribute, ParseOpts, QualName, local_name, ns, parse_fragment};
use markup5ever_rcdom::{Handle, NodeData, RcDom};

/// One step through a tree. Every `Open` has its `Close`.
pub enum HtmlEvent {
    Open(QualName, Vec<Attribute>),
    Close(QualName),
    Text(String),
}

enum PendingNode {
    Enter(Handle),
    Leave(QualName),
}

/// The content of a `<body>`, without its comments.
pub fn events(html: &str) -> Vec<HtmlEvent> {
    let body = QualName::new(None, ns!(html), local_name!("body"));
    let dom =
        parse_fragment(RcDom::default(), ParseOpts::default(), body, Vec::new(), false).one(html);
    let children = |node: &Handle| -> Vec<PendingNode> {
        node.children.borrow().iter().rev().cloned().map(PendingNode::Enter).collect()
    };

    // The parser puts a fragment inside an `<html>`.
    let mut pending: Vec<PendingNode> =
        dom.document.children.borrow().iter().flat_map(children).collect();
    let mut events = Vec::new();
    while let Some(next) = pending.pop() {
        let node = match next {
            PendingNode::Enter(node) => node,
            PendingNode::Leave(name) => {
                events.push(HtmlEvent::Close(name));
                continue;
            }
        };

        match &node.data {
            NodeData::Text { contents } => {
                events.push(HtmlEvent::Text(contents.borrow().to_string()))
            }
            NodeData::Element { name, attrs, .. } => {
                events.push(HtmlEvent::Open(name.clone(), attrs.borrow().clone()));
                pending.push(PendingNode::Leave(name.clone()));
                pending.extend(children(&node));
            }
            _ => {}
        }
    }
    events
}
