"""Tables for searches."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "searches",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("scene", sa.Text(), sa.ForeignKey("scenes.name", ondelete="CASCADE"), nullable=False),
        sa.Column("world", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("request", sa.Text(), nullable=False),
        sa.Column("no_go", sa.Text(), nullable=False),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("memories", sa.Text(), nullable=False),
        sa.Column("conversation", sa.Text()),
        sa.Column("approved_by", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("candidate", sa.Text()),
        sa.Column("place", sa.Text()),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("thing", sa.Text()),
    )
    op.create_index("searches_by_time", "searches", ["scene", "at"])
    for name in ("search_inputs", "search_beliefs"):
        op.create_table(
            name,
            sa.Column("search", sa.Text(), sa.ForeignKey("searches.id", ondelete="CASCADE"), primary_key=True),
            sa.Column("number", sa.Integer(), primary_key=True),
            sa.Column("value", sa.LargeBinary(), nullable=False),
        )
